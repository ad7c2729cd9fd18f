// The search box, the menus, and the counts in the summary that act as filters.

const NO_FILTERS = { search: "", file: "", show: "all", severity: "", kind: "" };

const filters = {
  form: byId("filters"),
  applied: {},

  get values() {
    return Object.fromEntries(new FormData(this.form));
  },

  build() {
    const { file, search } = this.form.elements;
    job.files.forEach((one, position) =>
      file.add(new Option(printable(one.path ?? "(no file)"), position)),
    );
    file.hidden = job.files.length < 2;
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("input", (event) => {
      if (!event.isComposing) this.set({});
    });
    // A menu takes letters for itself, so after a choice by pointer the keys go back to the rows.
    let byPointer = false;
    this.form.addEventListener("pointerdown", () => (byPointer = true));
    this.form.addEventListener("keyup", () => (byPointer = false));
    this.form.addEventListener("change", ({ target }) => {
      if (byPointer && target !== search && !editor.segment)
        grid.activate(grid.position, { scroll: false });
    });
    search.addEventListener("compositionend", () => this.set({}));
    search.addEventListener("keydown", (event) => {
      if (
        event.isComposing ||
        event.keyCode === 229 ||
        !["Enter", "Escape", "ArrowDown"].includes(event.key)
      )
        return;
      event.preventDefault();
      if (event.key === "Escape") this.set({ search: "" });
      grid.activate(grid.position);
    });
    const offered = ([name, value]) =>
      name === "search" || [...this.form.elements[name].options].some((one) => one.value === value);
    const beforeReload = Object.entries(history.state ?? {}).filter(offered);
    this.set({
      ...(toRead.length ? {} : { show: "all", order: "document" }),
      ...Object.fromEntries(beforeReload),
    });
  },

  set(changes) {
    const settled = review.settle();
    for (const [name, value] of Object.entries(settled ? changes : this.applied))
      this.form.elements[name].value = value;
    if (!settled) return;

    const previous = grid.active;
    const values = this.values;
    const sameQuestion = ["search", "severity", "kind"].every(
      (name) => values[name] === this.applied[name],
    );
    this.applied = values;
    // Browsers limit how often the history may change, so this waits for the typing to pause.
    clearTimeout(this.remembering);
    this.remembering = setTimeout(() => history.replaceState(values, ""), 300);
    selectSegments(values);
    // The reviewer's place survives a change of view, while a new question starts at the top.
    const place = sameQuestion && grid.position > 0 ? queue.list.indexOf(previous) : -1;
    const wasScrolled = grid.element.getBoundingClientRect().top < byId("bar").offsetHeight;
    grid.showAround(Math.max(0, place));
    if (place > 0) grid.rowAt(place).scrollIntoView({ block: "center" });
    else if (wasScrolled) grid.element.scrollIntoView();
    map.point(grid.active);
    this.describe(values);
  },

  toggle(name, value) {
    const off = name === "show" ? "toRead" : "";
    this.set({ [name]: this.values[name] === value ? off : value });
  },

  describe(values) {
    byId("shown").textContent =
      `${grouped(queue.list.length)} of ${grouped(segments.length)} shown`;
    byId("empty").hidden = queue.list.length > 0;
    if (!queue.list.length) {
      const elsewhere = queue.needle ? segments.filter(matchesSearch).length : 0;
      byId("show-all").textContent = elsewhere
        ? `Show ${counted(elsewhere, "segment")} that the filters hide`
        : "Show all segments";
      byId("show-all").dataset.value = elsewhere ? values.search : "";
    }
    for (const facet of document.querySelectorAll(".facet")) {
      facet.setAttribute("aria-pressed", values[facet.dataset.filter] === facet.dataset.value);
    }
  },
};
