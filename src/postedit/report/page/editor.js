// Typing a target. The tracked text above the box shows the changes as they are typed.

/** Where the typing is likely to start: after the worst issue that is still in the text. */
function startingPoint(segment, text) {
  const field = text === segment.mt ? "mt" : text === segment.proposal && "proposal";
  const issue = segment.issues.find(
    (one, position) => one.field === field && !isFalseAlarm(segment, position),
  );
  return issue?.end ?? text.length;
}

const editor = {
  segment: null,
  element: null,
  field: null,
  /** The text that a warning was last given for. Saving it again overrules the warning. */
  doubted: null,

  get text() {
    const { text } = this.field;
    // A typed line break takes the form that the file gave the others.
    const onlyCrLf = this.segment.mt.includes("\r\n") && !/(?<!\r)\n/.test(this.segment.mt);
    return onlyCrLf ? text.replace(/\r?\n/g, "\r\n") : text;
  },

  get dirty() {
    return this.segment !== null && this.text !== targetOf(this.segment);
  },

  open(segment, text = targetOf(segment)) {
    this.segment = segment;
    this.doubted = null;
    this.field = new Field(text, {
      ...writing(segment, "mt"),
      "aria-label": "Target",
      "aria-describedby": "edit-problem",
    });
    this.codes = make("div.missing.small");
    this.problem = make("p.problem", { id: "edit-problem", role: "alert" });
    this.element = make(
      "div.workbench",
      {},
      this.field.element,
      this.codes,
      this.problem,
      make(
        "div.buttons",
        {},
        actionButton("Save", "save", { key: "Enter", style: "primary" }),
        actionButton("Cancel", "cancel", { key: "Esc" }),
        actionButton("Copy source", "copySource", { style: "link", title: "Ctrl+Insert" }),
        (this.length = make("span.small")),
      ),
    );
    this.field.element.addEventListener("input", () => this.update());
    this.field.element.addEventListener("keydown", (event) => this.onKey(event));
    grid.redraw(grid.position);
    this.update();
    this.field.focusAt(startingPoint(segment, text));
    this.element.scrollIntoView({ block: "nearest" });
  },

  onKey(event) {
    // Enter and Esc belong to the input method until it is done; Safari says so only by the 229.
    if (event.isComposing || event.keyCode === 229) return;
    // A held Enter would save at once, and then overrule a warning that nobody has read.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    else if (event.key === "Enter" && !event.shiftKey) actions.save();
    else if (event.key === "Escape") actions.cancel();
    else if (event.key === "F8") this.field.insert(missingCodes(this.segment, this.text)[0] ?? "");
    // With a selection, Ctrl+Insert is the system's key for copying.
    else if (event.key === "Insert" && event.ctrlKey && getSelection().isCollapsed)
      actions.copySource();
    else return;
    event.preventDefault();
  },

  update() {
    const { segment, text, field } = this;
    this.element.parentElement.querySelector(".text").replaceWith(targetBlock(segment, text));
    const missing = missingCodes(segment, text).slice(0, 20);
    const buttons = missing.map((mark) =>
      actionButton(codeChip(mark), "insertCode", { value: mark, style: "link" }),
    );
    this.codes.replaceChildren(
      ...(missing.length ? ["Missing codes (F8 adds the next):", ...buttons] : []),
    );
    this.length.textContent = segment.maxLength
      ? `${visibleLength(text)} of ${segment.maxLength} characters`
      : "";
    this.problem.textContent = "";
    field.element.removeAttribute("aria-invalid");
  },

  /** Whether the text may be saved. If not, the reason is shown. */
  passes() {
    const found = objection(this.segment, this.text);
    if (!found || (!found.blocking && this.doubted === this.text)) return true;
    this.doubted = this.text;
    this.problem.textContent = printable(found.message);
    this.field.element.setAttribute("aria-invalid", "true");
    this.field.element.focus();
    return false;
  },

  close() {
    this.segment = null;
    grid.redraw(grid.position);
  },
};
