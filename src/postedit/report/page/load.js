// Decisions read back from a download: a colleague's, or one's own where storage is blocked.

/** The `[segment, decision]` for one line of a decisions file. Throws the reason to refuse it. */
function readDecision(line, byPlace) {
  const {
    version,
    file = job.files[0]?.path,
    id,
    src,
    mt,
    output,
    false_alarms: alarms = [],
  } = JSON.parse(line);
  if (version > DECISIONS_VERSION) throw new Error(`version ${version} needs a newer postedit`);
  const segment = byPlace.get(`${file}\n${id}`);
  if (!segment) throw new Error("it was made for another file");
  if ((src ?? segment.src) !== segment.src || (mt ?? segment.mt) !== segment.mt)
    throw new Error("the segment has changed since");
  const wanted = new Set(alarms.map((alarm) => JSON.stringify(alarmOf(alarm))));
  const positions = [...segment.issues.keys()].filter((at) =>
    wanted.has(JSON.stringify(alarmOf(segment.issues[at]))),
  );
  if (output === undefined) return [segment, { alarms: positions }];
  if (typeof output !== "string") throw new Error("its output is not text");
  if (segment.lock && output !== segment.mt) throw new Error(`the segment is ${segment.lock}`);
  const found = objection(segment, output);
  if (found?.blocking) throw new Error(found.message.split(". ")[0]);
  return [segment, { ...decisionFor(segment, output), alarms: positions }];
}

async function loadDecisions(uploads) {
  const byPlace = new Map(
    segments.map((segment) => [`${segment.file.path}\n${segment.id}`, segment]),
  );
  const loaded = new Map();
  for (const upload of uploads) {
    for (const [index, line] of (await upload.text()).split("\n").entries()) {
      try {
        if (line.trim()) loaded.set(...readDecision(line, byPlace));
      } catch (error) {
        const cause = error.name === "Error" ? error.message : "it is not a decision";
        byId("load-problem").textContent = printable(
          `${upload.name}, line ${index + 1}: ${cause}. Nothing was loaded.`,
        );
        byId("load-problem").hidden = false;
        return;
      }
    }
  }
  if (loaded.size) decisions.change([...loaded]);
  review.refresh([...loaded.keys()]);
  showFinish();
}
