// A segment's text with its codes as chips, its issues underlined and its changes tracked.

// Controls, bidi overrides and broken characters would be obeyed or invisible, so they are named.
const UNSEEN = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]/u;
const ESCAPE = /(?<=<)\\(?=\\*(?:\/[0-9]+|[0-9]+\/?)>)/;
const SPECIAL = new RegExp(`(${MARK.source}|${ESCAPE.source}|${UNSEEN.source}|\\n)`, "u");
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
// Between right-to-left words, `%s` would read `s%`.
const VARIABLE = /(%(?:\d+\$|\(\w+\))?[\d.]*l{0,2}[@diusfx]|\{\{?[\w.]+\}?\})/;
const LONG_TEXT = 3000;

const codePoint = (character) =>
  `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
/** For names and messages, which stand where an element cannot. */
const printable = (text) =>
  text.replace(new RegExp(UNSEEN, "gu"), (character) => `⟨${codePoint(character)}⟩`);

/** An image, since that is the one thing that every browser edits as a single letter. */
function codeChip(mark) {
  const shape = mark.endsWith("/>") ? "single" : mark.startsWith("</") ? "close" : "open";
  const number = mark.replace(/\D/g, "");
  const label = { open: "start of code", close: "end of code", single: "code" }[shape];
  const picture =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${7 * number.length + 4}" height="15">` +
    '<text x="50%" y="11.5" fill="white" font-family="sans-serif" font-size="11" ' +
    `font-weight="600" text-anchor="middle">${number}</text></svg>`;
  return make(`img.code.${shape}`, {
    src: `data:image/svg+xml,${encodeURIComponent(picture)}`,
    alt: mark,
    title: mark,
    width: 7 * number.length + 4,
    height: 15,
    draggable: "false",
    "aria-label": `${label} ${number}`,
  });
}

const withVariables = (text) =>
  text.split(VARIABLE).map((part, index) => (index % 2 ? make("bdi", { dir: "ltr" }, part) : part));

function inline(text) {
  return text.split(SPECIAL).flatMap((part, index) => {
    if (index % 2 === 0) return withVariables(part);
    if (part === "\\") return "";
    if (part === "\n") return make("span.break", {}, part);
    return part.length > 1 ? codeChip(part) : make("span.unseen", {}, codePoint(part));
  });
}

/** The issues to underline in one of a segment's texts, and the search's matches in it. */
function spansOf(text, issues) {
  const marked = issues.filter((issue) => issue.start < issue.end);
  // A span of the whole segment would hide the spans that point somewhere.
  const pointed = marked.filter((issue) => issue.end - issue.start < text.trim().length);
  return [...(pointed.length ? pointed : marked), ...searchMatches(text)];
}

/** Nodes for a text that starts at `offset` in the string that the spans count in. */
function underlined(text, spans, offset = 0) {
  const inside = spans.filter((span) => span.start < offset + text.length && span.end > offset);
  if (!inside.length) return inline(text);
  const cuts = new Set(inside.flatMap((span) => [span.start - offset, span.end - offset]));
  for (const mark of text.matchAll(
    new RegExp(`${MARK.source}|<${ESCAPE.source}\\\\*[0-9/]+>`, "g"),
  )) {
    for (let at = 1; at < mark[0].length; at++) cuts.delete(mark.index + at);
  }
  const ends = [...cuts].filter((cut) => cut > 0 && cut < text.length).sort((a, b) => a - b);
  return [...ends, text.length].flatMap((end, index) => {
    const start = ends[index - 1] ?? 0;
    const over = inside.filter((span) => span.start < offset + end && span.end > offset + start);
    let nodes = inline(text.slice(start, end));
    if (over.some((span) => span.found)) nodes = [make("span.found", {}, nodes)];
    // Issues come the most severe first.
    const issue = over.find((span) => span.severity);
    if (!issue) return nodes;
    const omitted = issue.kind === "omission" && issue.side === "src" ? ".omitted" : "";
    const title = printable(`${issue.severity} ${issue.kind}: ${issue.message}`);
    return [make(`mark.${issue.severity}${omitted}`, { title }, nodes)];
  });
}

function tracked(old, current, oldSpans = NONE, currentSpans = NONE) {
  const nodes = [];
  let [oldAt, currentAt] = [0, 0];
  for (const { kept, deleted, inserted } of diff(old, current)) {
    const shift = oldAt - currentAt;
    const moved = currentSpans.map((span) => ({
      ...span,
      start: span.start + shift,
      end: span.end + shift,
    }));
    nodes.push(underlined(kept, [...oldSpans, ...moved], oldAt));
    oldAt += kept.length;
    currentAt += kept.length;
    if (deleted) nodes.push(make("del", {}, inline(deleted)));
    if (inserted) nodes.push(make("ins", {}, underlined(inserted, currentSpans, currentAt)));
    oldAt += deleted.length;
    currentAt += inserted.length;
  }
  return nodes.flat();
}

/** The attributes that give a text its language's direction, fonts and voice. */
function writing(segment, side) {
  const { lang, dir } = segment.languages[side === "src" ? 0 : 1];
  // An untranslated target is in the source's script, whatever its language says.
  const believable = dir !== "rtl" || !segment[side] || RIGHT_TO_LEFT.test(segment[side]);
  return { lang, dir: believable ? dir : "auto" };
}

function textBlock(segment, side, nodes) {
  const content = nodes.some(Boolean) ? nodes : make("span.small", { lang: "en" }, "(empty)");
  const block = make("p.text", writing(segment, side), content);
  if (block.textContent.length > LONG_TEXT) {
    // It gets a box of its own, so that its first issue and its buttons are in sight together.
    block.classList.add("long");
    const first = block.querySelector(".found") ?? block.querySelector("ins, del, mark");
    if (first) queueMicrotask(() => scrollWithin(block, first));
  }
  return block;
}
