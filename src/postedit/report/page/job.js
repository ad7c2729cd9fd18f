// The run, as page_data.py wrote it.

const RANK = { minor: 1, major: 2, critical: 3 };
const NONE = Object.freeze([]);

/** A large job comes as one string: its JSON, deflated and in base64. */
async function unpacked(data) {
  if (typeof data !== "string") return data;
  const binary = atob(data);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(
    new Response(bytes).body.pipeThrough(new DecompressionStream("deflate")),
  ).json();
}

const job = await unpacked(JSON.parse(byId("job").textContent));

const segments = job.rows.map(
  ([file, pair, id, number, line, src, mt, status, details], index) => ({
    index,
    file: job.files[file],
    languages: job.languages[pair],
    id,
    name: number ?? (id || String(index + 1)),
    line,
    src,
    mt,
    status,
    toRead: details.toRead ?? false,
    rank: details.rank ?? 0,
    openRank: details.openRank ?? 0,
    risk: details.risk ?? 0,
    issues: details.issues ?? NONE,
    // A proposal that `fix` has not written is a repair that `check` suggests.
    proposal: details.proposal ?? null,
    written: details.written ?? false,
    reasons: details.reasons ?? NONE,
    refused: details.refused ?? NONE,
    error: details.error,
    lock: details.lock ?? (status === "skipped" ? "skipped" : undefined),
    note: details.note,
    maxLength: details.maxLength,
  }),
);
job.rows = null;

const toRead = segments.filter((segment) => segment.toRead);

const fileName = (file) => file.path?.split(/[\\/]/).pop() ?? "segments";
const worstFirst = (a, b) =>
  b.openRank - a.openRank || b.rank - a.rank || b.risk - a.risk || a.index - b.index;

function neighbour(segment, step) {
  const other = segments[segment.index + step];
  return other?.file === segment.file ? other : undefined;
}

/** The other segments to review that have the same texts, proposal and issues. */
function repetitionsOf(segment) {
  const issuesOf = (one) => one.issues.map((issue) => issue.kind + issue.text).join();
  return toRead.filter(
    (other) =>
      other.mt === segment.mt &&
      other.src === segment.src &&
      other !== segment &&
      other.file === segment.file &&
      other.languages === segment.languages &&
      other.proposal === segment.proposal &&
      other.lock === segment.lock &&
      other.maxLength === segment.maxLength &&
      issuesOf(other) === issuesOf(segment),
  );
}
