// Decisions as the files that `postedit apply` takes, one for each job file.

const DECISIONS_VERSION = 1;

const alarmOf = ({ kind, side, text, check }) => ({ kind, side, text, check });
const undecidedFixes = () =>
  toRead.filter((segment) => segment.proposal !== null && !isDecided(segment));

function decisionLine(segment) {
  const { file, id, src, mt } = segment;
  return JSON.stringify({
    version: DECISIONS_VERSION,
    file: file.path ?? undefined,
    fixed_file: file.fixed ?? undefined,
    id,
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

function downloadName(file) {
  const name = fileName(file);
  const shared = job.files.some((other) => other !== file && fileName(other) === name);
  const unique = shared ? `${job.files.indexOf(file) + 1}-${name}` : name;
  // Browsers rewrite other characters, and the command must name the file as it is saved.
  return `${unique.replace(/[^\p{L}\p{M}\p{N}_.-]/gu, "_").replace(/^[.-]/, "_")}.decisions.jsonl`;
}

/** What each file's last download held, and how many there were. */
const downloads = new Map();

const contentOf = (decided) => decided.map((segment) => `${decisionLine(segment)}\n`).join("");
const isDownloaded = (file, decided) => downloads.get(file)?.content === contentOf(decided);
const everythingDownloaded = () => [...decidedByFile()].every((group) => isDownloaded(...group));

function download(file) {
  const content = contentOf(decidedByFile().get(file));
  const address = URL.createObjectURL(new Blob([content], { type: "application/jsonl" }));
  make("a", { href: address, download: downloadName(file) }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  downloads.set(file, { content, count: (downloads.get(file)?.count ?? 0) + 1 });
}

function downloadLine(file, decided) {
  const value = job.files.indexOf(file);
  const what = `${counted(decided.length, "decision")} as ${downloadName(file)}`;
  if (!isDownloaded(file, decided))
    return make("p", {}, actionButton(`Download ${what}`, "download", { value, style: "primary" }));
  return make(
    "p",
    {},
    make("b", {}, `Downloaded ${what}. `),
    downloads.get(file).count > 1 && "If the browser numbered the name, take the newest. ",
    actionButton("Download again", "download", { value, style: "link" }),
  );
}

const shellPath = (path) => shellWord(path.startsWith("-") ? `./${path}` : path);

function shellWord(word) {
  if (/^[\p{L}\p{M}\p{N}_./:-]+$/u.test(word)) return word;
  // Double quotes work in every shell, but only single ones keep `$` and its like as text.
  return /["$`!]|\\$|\\\\/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

function commandLine(file, input, remember) {
  const output = (file.path ?? "FILE").replace(/(\.[^./\\]*)?$/, (suffix) => `.reviewed${suffix}`);
  const words = [input, downloadName(file)].map(shellPath);
  words.push("-o", shellPath(output), ...job.readFlags.map(shellWord));
  return make(
    "pre",
    { tabindex: 0 },
    printable(`postedit apply ${words.join(" ")}${remember ? " --remember" : ""}`),
  );
}

function fileSection(file, decided) {
  const remember = decided.some((segment) => decisions.of(segment).alarms?.length);
  const inPlace = file.fixed !== null && file.fixed === file.path;
  const undecided = undecidedFixes().some((segment) => segment.file === file && segment.written);
  const fate = inPlace
    ? " Undecided fixes stay in it, as drafts."
    : " Undecided fixes are left out.";
  return make(
    "section",
    {},
    downloadLine(file, decided),
    make("p", {}, "Put it in the folder where postedit ran, and run this.", undecided && fate),
    commandLine(file, file.path ?? "FILE", remember),
    undecided &&
      !inPlace &&
      make("p", {}, "To keep the undecided fixes as drafts, start from the fixed file instead:"),
    undecided && !inPlace && commandLine(file, file.fixed ?? "FIXED-FILE", remember),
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
  const sections = Array.from(groups, ([file, decided]) => fileSection(file, decided));
  const reminder = make(
    "p.notice",
    {},
    `${counted(open, "segment")} ${open === 1 ? "is" : "are"} undecided${fixes ? `, ${grouped(fixes)} with a proposed fix` : ""}. `,
    fixes &&
      actionButton(fixes === 1 ? "Accept that fix" : "Accept those fixes", "acceptRest", {
        style: "link",
      }),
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
