// The document from start to end. A bar's height is the worst undecided issue in its stretch.

const MAP_BARS = 160;

const map = {
  element: byId("map"),
  size: Math.ceil(segments.length / MAP_BARS),

  barOf(segment) {
    return Math.floor(segment.index / this.size);
  },

  build() {
    const length = Math.ceil(segments.length / this.size) || 0;
    this.element.append(
      ...Array.from({ length }, () => actionButton("", "reveal", { tabindex: -1 })),
    );
    this.paint(segments.filter((segment) => segment.index % this.size === 0));
  },

  paint(changed) {
    for (const position of new Set(changed.map((segment) => this.barOf(segment)))) {
      const stretch = segments.slice(position * this.size, (position + 1) * this.size);
      const troubled = stretch.filter((segment) => segment.toRead);
      const open = troubled.filter((segment) => !isDecided(segment));
      open.sort((a, b) => b.rank - a.rank || worstFirst(a, b));
      const names =
        stretch.length > 1
          ? `Segments ${stretch[0].name} to ${stretch.at(-1).name}`
          : `Segment ${stretch[0].name}`;
      const state = open.length
        ? `${open.length} undecided`
        : troubled.length
          ? "decided"
          : "no issues";
      const bar = this.element.children[position];
      bar.dataset.value = (open[0] ?? troubled[0] ?? stretch[0]).index;
      bar.dataset.rank = open.length ? Math.max(1, open[0].rank) : troubled.length ? "decided" : 0;
      bar.title = printable(`${names}: ${state}`);
      bar.setAttribute("aria-hidden", !troubled.length);
    }
  },

  point(segment) {
    this.element.querySelector(".here")?.classList.remove("here");
    if (segment) this.element.children[this.barOf(segment)].classList.add("here");
  },
};
