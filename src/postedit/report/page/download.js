// Decisions as the files that `postedit apply` takes, one for each job file.

const DECISIONS_VERSION = 1;

const alarmOf = ({ kind, side, text, check }) => ({ kind, side, text, check });
const undecidedFixes = () =>
  toRead.filter((segment) => segment.proposal !== null && !isDecided(segment));
/** Only these may be accepted unread: the verifier passed them, and nobody has doubted them. */
const completeFixes = () =>
  undecidedFixes().filter((one) => one.status === "fixed" && !decisions.bySegment.has(one));

function decisionLine(segment) {
  const { file, id, src, mt } = segment;
  return JSON.stringify({
    version: DECISIONS_VERSION,
    file: file.path ?? undefined,
    fixed_file: file.fixed ?? undefined,
    id,
    tgt_lang: segment.languages[1].lang || undefined,
    src,
    mt,
    proposed: segment.written ? segment.proposal : undefined,
    output: isDecided(segment) ? targetOf(segment) : undefined,
    false_alarms: (decisions.of(segment).alarms ?? NONE).map((position) =>
      alarmOf(segment.issues[position]),
    ),
  });
}

function decidedByFile() {
  const groups = new Map();
  for (const segment of [...decisions.bySegment.keys()].sort((a, b) => a.index - b.index)) {
    if (!groups.has(segment.file)) groups.set(segment.file, []);
    groups.get(segment.file).push(segment);
  }
  return groups;
}

function downloadStem(file) {
  const name = fileName(file);
  const shared = job.files.some((other) => other !== file && fileName(other) === name);
  const unique = shared ? `${job.files.indexOf(file) + 1}-${name}` : name;
  // Browsers rewrite other characters, and the command must name the file as it is saved.
  return unique.replace(/[^\p{L}\p{M}\p{N}_.-]/gu, "_").replace(/^[.-]/, "_");
}

const contentOf = (decided) => decided.map((segment) => `${decisionLine(segment)}\n`).join("");

/**
 * The download that holds these decisions. New content gets a new name: a browser would save it as
 * "NAME (1)", and the command would then apply the older decisions without a word.
 */
function downloadOf(file, decided) {
  const stem = downloadStem(file);
  const last = store.lastDownload(stem);
  const content = fingerprint(contentOf(decided));
  const done = content === last.content;
  const count = done ? last.count : last.count + 1;
  const name = `${stem}${count > 1 ? `.${count}` : ""}.decisions.jsonl`;
  return { stem, name, count, content, done };
}

const everythingDownloaded = () => [...decidedByFile()].every((one) => downloadOf(...one).done);

function download(file) {
  const decided = decidedByFile().get(file);
  const { stem, name, count, content } = downloadOf(file, decided);
  const blob = new Blob([contentOf(decided)], { type: "application/jsonl" });
  const address = URL.createObjectURL(blob);
  make("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  store.noteDownload(stem, { count, content });
}

function downloadLine(file, decided, { name, done }) {
  const value = job.files.indexOf(file);
  const what = `${counted(decided.length, "decision")} as ${name}`;
  if (!done)
    return make("p", {}, actionButton(`Download ${what}`, "download", { value, style: "primary" }));
  return make(
    "p",
    {},
    make("b", {}, `Downloaded ${what}. `),
    actionButton("Download again", "download", { value, style: "link" }),
  );
}

const shellPath = (path) => shellWord(path.startsWith("-") ? `./${path}` : path);

function shellWord(word) {
  if (/^[\p{L}\p{M}\p{N}_./:-]+$/u.test(word)) return word;
  // Double quotes work in every shell, but only single ones keep `$` and its like as text.
  return /["$`!]|\\$|\\\\/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

function commandLine(file, input, saved, remember) {
  const output = (file.path ?? "FILE").replace(/(\.[^./\\]*)?$/, (suffix) => `.reviewed${suffix}`);
  const words = [input, saved].map(shellPath);
  words.push("-o", shellPath(output), ...job.readFlags.map(shellWord));
  return make(
    "pre",
    { tabindex: 0 },
    printable(`postedit apply ${words.join(" ")}${remember ? " --remember" : ""}`),
  );
}

function fileSection(file, decided) {
  const remember = decided.some((segment) => decisions.of(segment).alarms?.length);
  const saved = downloadOf(file, decided);
  const inPlace = file.fixed !== null && file.fixed === file.path;
  const undecided = undecidedFixes().some((segment) => segment.file === file && segment.written);
  const fromCopy = undecided && file.fixed !== null && !inPlace;
  const fate = inPlace
    ? " Undecided fixes stay in it, as drafts."
    : " Undecided fixes are left out.";
  return make(
    "section",
    {},
    job.files.length > 1 && make("h3", {}, printable(file.path ?? "")),
    downloadLine(file, decided, saved),
    make("p", {}, "Put it in the folder where postedit ran, and run this.", undecided && fate),
    commandLine(file, file.path ?? "FILE", saved.name, remember),
    fromCopy &&
      make("p", {}, "To keep the undecided fixes as drafts, start from the fixed file instead:"),
    fromCopy && commandLine(file, file.fixed, saved.name, remember),
    remember &&
      make(
        "p.small",
        {},
        "--remember adds your false alarms to the ignore list, so that they are not raised again.",
      ),
  );
}

function showFinish() {
  const groups = decidedByFile();
  const open = toRead.filter((segment) => !isDecided(segment)).length;
  const fixes = undecidedFixes().length;
  const complete = completeFixes().length;
  const sections = Array.from(groups, ([file, decided]) => fileSection(file, decided));
  const reminder = make(
    "p.notice",
    {},
    `${counted(open, "segment")} ${open === 1 ? "is" : "are"} undecided${fixes ? `, ${grouped(fixes)} with a proposed fix` : ""}. `,
    complete &&
      actionButton(
        `Accept ${grouped(complete)} verified ${complete === 1 ? "fix" : "fixes"}`,
        "acceptRest",
        { style: "link" },
      ),
  );
  byId("finish-body").replaceChildren(
    make(
      "div",
      {},
      open && reminder,
      sections.length
        ? sections
        : make("p", {}, "Nothing is decided yet, so there is nothing to download."),
    ),
  );
  byId("load-problem").hidden = true;
  if (!byId("finish").open) byId("finish").showModal();
  (byId("finish").querySelector(".primary") ?? byId("close-finish")).focus();
}
