// The keyboard. The help dialog in review.html lists the same keys.

const KEYS = {
  a: "accept",
  "ctrl+enter": "accept",
  r: "reject",
  e: "edit",
  enter: "edit",
  f: "falseAlarm",
  t: "take",
  x: "reopen",
  u: "undo",
  "shift+u": "redo",
  "ctrl+z": "undo",
  "ctrl+shift+z": "redo",
  "ctrl+y": "redo",
  j: "next",
  arrowdown: "next",
  k: "previous",
  arrowup: "previous",
  n: "nextUndecided",
  home: "first",
  end: "last",
  c: "toggleContext",
  o: "toggleOrder",
  "/": "search",
  d: "finish",
  "ctrl+s": "finish",
  "?": "help",
};

function keyName(event) {
  // Under a Korean, Arabic or Russian layout, or an input method, the key's place stands for it.
  const foreign = event.key === "Process" || /[^\0-\x7f]/.test(event.key);
  const key = (foreign ? event.code.replace(/^Key|^Digit/, "") : event.key).toLowerCase();
  const control = event.ctrlKey || event.metaKey ? "ctrl+" : "";
  return control + (event.shiftKey && /^[a-z]+$/.test(key) ? "shift+" : "") + key;
}

function onKey(event) {
  if (
    event.defaultPrevented ||
    event.altKey ||
    !event.key ||
    document.querySelector("dialog[open]")
  )
    return;
  const key = keyName(event);
  const { target } = event;
  const isOwn =
    target.matches(".field, input[type=search], select") ||
    (target.matches("button") && key.endsWith("enter"));
  if (isOwn && key !== "ctrl+s") return;
  const name = /^[1-9]$/.test(key) ? "toggleAlarm" : KEYS[key];
  if (!name) return;
  event.preventDefault();
  // A held key must not decide segments that nobody has read.
  if (event.repeat && segmentActions[name]) return;
  perform(name, name === "toggleAlarm" ? key - 1 : undefined);
}
