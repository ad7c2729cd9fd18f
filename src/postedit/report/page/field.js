// The box that a target is typed in: plain text, with each code a chip that moves as one letter.
//
// It is changed only through execCommand, which alone keeps the browser's own undo history, and
// never while an input method is composing.

function fieldNodes(text) {
  const parts = text.split(new RegExp(`(${MARK.source})`));
  return parts.map((part, index) => (index % 2 ? codeChip(part) : part));
}

function spelled(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeName === "IMG") return node.alt;
  if (node.nodeName === "BR") return "\n";
  const inner = Array.from(node.childNodes, spelled).join("");
  // Browsers wrap lines that arrive together, as from dictation, in blocks.
  return node.nodeName === "DIV" && node.previousSibling ? `\n${inner.replace(/\n$/, "")}` : inner;
}

class Field {
  constructor(text, attributes) {
    this.element = make(
      "div.field",
      {
        contenteditable: "true",
        role: "textbox",
        "aria-multiline": "true",
        // Some browsers send what they spell-check to a server.
        spellcheck: "false",
        ...attributes,
      },
      fieldNodes(text),
      // A last line break starts no line, so an empty last line takes one more.
      text.endsWith("\n") && make("br"),
    );
    const on = (type, listener) => this.element.addEventListener(type, listener);
    on("beforeinput", (event) => {
      if (/^format|^insert(Paragraph|FromDrop)|^deleteByDrag/.test(event.inputType))
        event.preventDefault();
    });
    on("paste", (event) => {
      event.preventDefault();
      this.insert(event.clipboardData.getData("text/plain"));
    });
    for (const type of ["copy", "cut"]) on(type, (event) => this.copy(event));
  }

  get text() {
    return Array.from(this.element.childNodes, spelled).join("").replace(/\n$/, "");
  }

  copy(event) {
    if (getSelection().isCollapsed) return;
    event.preventDefault();
    event.clipboardData.setData(
      "text/plain",
      spelled(getSelection().getRangeAt(0).cloneContents()),
    );
    if (event.type === "cut") document.execCommand("delete");
  }

  insert(text) {
    this.element.focus();
    for (const part of fieldNodes(text)) {
      if (typeof part !== "string") {
        document.execCommand("insertHTML", false, part.outerHTML);
        continue;
      }
      part.split(/\r\n?|\n/).forEach((line, index) => {
        if (index) document.execCommand("insertLineBreak");
        if (line) document.execCommand("insertText", false, line);
      });
    }
  }

  replaceText(text) {
    this.element.focus();
    getSelection().selectAllChildren(this.element);
    document.execCommand("delete");
    this.insert(text);
  }

  /** Takes the focus, with the caret at an offset in the text. */
  focusAt(offset) {
    this.element.focus();
    getSelection().collapse(this.element, 0);
    for (const [index, node] of [...this.element.childNodes].entries()) {
      if (offset <= 0) break;
      if (node.nodeType === Node.TEXT_NODE)
        getSelection().collapse(node, Math.min(offset, node.length));
      else getSelection().collapse(this.element, index + 1);
      offset -= spelled(node).length;
    }
    scrollWithin(this.element, getSelection().getRangeAt(0));
  }
}
