// The list of rows. Only a window of the queue is in the document; it slides as the page scrolls.

const WINDOW_STEP = 8;
const WINDOW_LIMIT = 120;
const SCROLL_MARGIN = 500;
const PRINT_LIMIT = 2000;

const grid = {
  element: byId("grid"),
  /** The queue positions of the first row and of the active one. */
  first: 0,
  position: 0,
  printing: false,

  get active() {
    return queue.list[this.position];
  },

  get activeInSight() {
    const box = this.rowAt(this.position)?.getBoundingClientRect();
    const barBottom = Math.max(0, byId("bar").getBoundingClientRect().bottom);
    return box !== undefined && box.bottom > barBottom && box.top < innerHeight;
  },

  get end() {
    return this.first + this.element.childElementCount;
  },

  rowAt(position) {
    return this.element.children[position - this.first];
  },

  build(position) {
    const row = renderRow(queue.list[position], position === this.position && !this.printing);
    row.setAttribute("aria-posinset", position + 1);
    row.setAttribute("aria-setsize", queue.list.length);
    return row;
  },

  buildRange(start, end) {
    const length = Math.min(end, queue.list.length) - start;
    return Array.from({ length }, (_, offset) => this.build(start + offset));
  },

  showAround(position) {
    this.position = position;
    this.first = position < WINDOW_STEP ? 0 : position - 3;
    this.element.replaceChildren(...this.buildRange(this.first, position + WINDOW_STEP));
    requestAnimationFrame(() => setTimeout(() => this.slide()));
  },

  redraw(position) {
    this.rowAt(position)?.replaceWith(this.build(position));
  },

  redrawSegments(changed) {
    const wanted = new Set(changed);
    for (let position = this.first; position < this.end; position++) {
      if (wanted.has(queue.list[position])) this.redraw(position);
    }
  },

  /** Makes a row the active one and gives it the focus. */
  activate(position, { scroll = true } = {}) {
    if (!queue.list[position]) return;
    const previous = this.position;
    if (!this.rowAt(position)) this.showAround(position);
    else if (position !== previous) {
      this.position = position;
      this.holdingStill(
        () => this.rowAt(position).querySelector(".cells:not(.neighbour)"),
        () => {
          this.redraw(previous);
          this.redraw(position);
        },
      );
    }
    const row = this.rowAt(position);
    row.focus({ preventScroll: true });
    if (scroll)
      row.scrollIntoView({ block: row.offsetHeight > innerHeight * 0.7 ? "start" : "nearest" });
    map.point(this.active);
  },

  /** Changes the rows without moving what the reader is looking at. */
  holdingStill(landmark, change) {
    const before = landmark().getBoundingClientRect().top;
    change();
    const shift = landmark().getBoundingClientRect().top - before;
    if (shift) scrollBy(0, shift);
  },

  slide() {
    const rows = this.element.children;
    if (!rows.length || this.printing) return;
    const { top, bottom } = this.element.getBoundingClientRect();
    // The row being edited stays, since removing it would end the typing.
    const surplus = () => rows.length > WINDOW_LIMIT && !editor.segment;
    if (bottom < innerHeight + SCROLL_MARGIN && this.end < queue.list.length) {
      const landmark = this.element.lastElementChild;
      this.holdingStill(
        () => landmark,
        () => {
          this.element.append(...this.buildRange(this.end, this.end + WINDOW_STEP));
          for (; surplus(); this.first++) rows[0].remove();
        },
      );
    } else if (top > -SCROLL_MARGIN && this.first > 0) {
      const landmark = rows[0];
      this.holdingStill(
        () => landmark,
        () => {
          const start = Math.max(0, this.first - WINDOW_STEP);
          this.element.prepend(...this.buildRange(start, this.first));
          this.first = start;
          while (surplus()) this.element.lastElementChild.remove();
        },
      );
    } else return;
    requestAnimationFrame(() => this.slide());
  },

  startPrinting() {
    this.printing = true;
    this.first = 0;
    this.element.replaceChildren(...this.buildRange(0, PRINT_LIMIT));
    byId("print-note").textContent =
      queue.list.length > PRINT_LIMIT
        ? `Only the first ${grouped(PRINT_LIMIT)} of ${grouped(queue.list.length)} segments are printed. Filter the list, or use the workbook.`
        : "";
  },

  endPrinting() {
    this.printing = false;
    byId("print-note").textContent = "";
    this.showAround(this.position);
  },
};
