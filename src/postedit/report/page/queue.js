// Which segments are listed, and in what order.

const queue = { list: [], needle: "", pattern: null };

const SHOWN = {
  all: () => true,
  toRead: (segment) => segment.toRead,
  undecided: (segment) => segment.toRead && !isDecided(segment),
  decided: isDecided,
};

/** Search ignores case, width and inline codes. */
const folded = (text) => text.replace(MARK, "").normalize("NFKC").toLowerCase();

const haystacks = [];

function haystack(segment) {
  const { index, name, id, src, mt, proposal, issues, error } = segment;
  return (haystacks[index] ??= folded(
    [name, id, src, mt, proposal, error, ...issues.map((issue) => issue.message)].join("\n"),
  ));
}

/** Folds the texts in short turns after loading, so that the first search is as quick as the rest. */
function prepareSearch(start = 0) {
  const end = start + 1000;
  segments.slice(start, end).forEach(haystack);
  if (end < segments.length) setTimeout(prepareSearch, 0, end);
}

function searchMatches(text) {
  if (!queue.pattern) return NONE;
  const matches = [...text.matchAll(queue.pattern)].slice(0, 200);
  return matches.map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    found: true,
  }));
}

function matchesSearch(segment) {
  if (!queue.needle || haystack(segment).includes(queue.needle)) return true;
  const { text } = decisions.of(segment);
  return text !== undefined && folded(text).includes(queue.needle);
}

const orders = { document: segments, risk: segments.slice().sort(worstFirst) };

function selectSegments({ search, file, show, severity, kind, order }) {
  const typed = search.trim();
  queue.needle = folded(typed);
  queue.pattern = typed ? new RegExp(typed.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"), "giu") : null;
  const isShown = SHOWN[show] ?? ((segment) => segment.status === show);
  const isWanted = (issue) =>
    (!severity || issue.severity === severity) && (!kind || issue.kind === kind);
  queue.list = orders[order].filter(
    (segment) =>
      isShown(segment) &&
      (!file || segment.file === job.files[file]) &&
      (!(severity || kind) || segment.issues.some(isWanted)) &&
      matchesSearch(segment),
  );
}
