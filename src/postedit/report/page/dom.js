// Building blocks. Text reaches the page only as text nodes and attribute values, never as markup.

const byId = (id) => document.getElementById(id);

/** `make("p.small", {title: "…"}, "text", child)`. Absent attributes and children are skipped. */
function make(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== null) element.setAttribute(name, value);
  }
  for (const child of children.flat()) {
    if (child) element.append(child);
  }
  return element;
}

/** A button that runs one of main.js's `actions`, and shows the key that does the same. */
function actionButton(label, action, { key, value, style, ...attributes } = {}) {
  return make(
    style ? `button.${style}` : "button",
    {
      type: "button",
      "data-action": action,
      "data-value": value,
      "aria-keyshortcuts": key,
      ...attributes,
    },
    label,
    key && make("kbd", { "aria-hidden": "true" }, key),
  );
}

const sign = (name) => make(`span.sign.${name}`, { "aria-hidden": "true" });
const spoken = (text) => make("span.spoken", {}, text);
const grouped = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

function shortened(text, limit) {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Brings an element or a range to the middle of a scrolling box, without moving the page. */
function scrollWithin(box, target) {
  const { top, height } = target.getBoundingClientRect();
  if (height) box.scrollTop += top - box.getBoundingClientRect().top - box.clientHeight / 2;
}

let toastTimer;

/** Tells sighted users and screen readers what just happened. */
function announce(message) {
  const toast = byId("toast");
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 4000);
}
