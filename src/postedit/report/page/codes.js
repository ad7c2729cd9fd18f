// What an edit may not do to a segment's inline codes, placeholders and length.

const PLACEHOLDER =
  /%(?:\d+\$|\(\w+\))?[-+#0]?\d*(?:\.\d+)?l{0,2}[@diusfx]|\{\{?\s*[\w.]+\s*\}?\}|\{\w+>|<\w+\}|<\/?[a-z]\w*/gi;

const marksIn = (text) => text.match(MARK) ?? [];
const visibleLength = (text) =>
  Array.from(text.replace(MARK, "").replace(new RegExp(ESCAPE, "g"), "")).length;

/** The items of `wanted` that `present` lacks, counting repeats. */
function lacking(wanted, present) {
  const counts = new Map();
  for (const item of present) counts.set(item, (counts.get(item) ?? 0) + 1);
  return wanted.filter((item) => {
    const count = counts.get(item) ?? 0;
    counts.set(item, count - 1);
    return count <= 0;
  });
}

const missingCodes = (segment, text) => lacking(marksIn(segment.src), marksIn(text));

/** What the source and an earlier target both had, and `text` has not. */
function dropped(segment, earlier, text, pattern) {
  const [inSource, inOld, inNew] = [segment.src, earlier, text].map(
    (one) => one.match(pattern) ?? [],
  );
  return lacking(lacking(inSource, inNew), lacking(inSource, inOld));
}

function misnested(text) {
  const open = [];
  for (const mark of marksIn(text)) {
    if (mark.startsWith("</")) {
      if (open.pop() !== mark.replace("/", "")) return true;
    } else if (!mark.endsWith("/>")) open.push(mark);
  }
  return open.length > 0;
}

/** `{message, blocking}` for a target that must not be saved, or only on a second asking. */
function objection(segment, text) {
  if (text === segment.mt || text === segment.proposal) return null;
  const block = (message) => ({ message, blocking: true });
  const doubt = (message) => ({ message: `${message} Save again to keep it so.`, blocking: false });

  const codes = dropped(segment, segment.mt, text, MARK);
  if (codes.length) return block(`The edit drops ${codes.join(" ")}. Put the code back with F8.`);
  const allowed = [...marksIn(segment.mt), ...missingCodes(segment, segment.mt)];
  const added = lacking(marksIn(text), allowed);
  if (added.length) return block(`The source has no further ${added.join(" ")}. Remove it.`);
  if (misnested(text) && !misnested(segment.src) && !misnested(segment.mt)) {
    return block(
      "The paired codes are out of order. Each must open before it closes, and pairs must not cross.",
    );
  }
  if (segment.maxLength && visibleLength(text) > segment.maxLength) {
    return block(`The file allows ${counted(segment.maxLength, "character")} here.`);
  }
  const shown = segment.proposal ?? segment.mt;
  const lost = [
    ...lacking(marksIn(shown), marksIn(text)),
    ...dropped(segment, shown, text, PLACEHOLDER),
  ];
  if (lost.length) return doubt(`The edit drops ${lost.join(" ")}.`);
  return text.trim() ? null : doubt("The target is empty.");
}
