// What each button and key does, and the start of the page.

/** Actions on the active segment. */
const segmentActions = {
  accept(segment) {
    if (segment.status === "skipped") return;
    // On a typed target, accepting confirms what is shown rather than throwing the typing away.
    const typed = decisions.of(segment).choice === "edit";
    review.decideAndMoveOn(
      segment,
      decisionFor(segment, typed ? targetOf(segment) : (segment.proposal ?? segment.mt)),
    );
  },
  reject(segment) {
    if (segment.proposal === null && targetOf(segment) === segment.mt)
      announce("There is no fix to reject. Keep it with A, or edit it with E.");
    else review.decideAndMoveOn(segment, { choice: "keep" });
  },
  edit(segment) {
    if (segment.lock) announce(`This segment is ${segment.lock}, and cannot be edited here.`);
    else editor.open(segment);
  },
  falseAlarm(segment) {
    const before = decisions.of(segment);
    const target = before.choice === "edit" ? before : { choice: "keep" };
    if (segment.issues.length)
      review.decideAndMoveOn(segment, { ...target, alarms: [...segment.issues.keys()] });
  },
  reopen(segment) {
    review.decide(segment, { alarms: NONE });
    grid.activate(grid.position);
  },
  toggleAlarm: (segment, position) => review.toggleAlarm(segment, Number(position)),
  take(segment, position = 0) {
    const text = segment.refused[position]?.output;
    if (text === undefined || segment.lock) return;
    if (!objection(segment, text))
      return review.decideAndMoveOn(segment, decisionFor(segment, text));
    editor.open(segment, text);
    editor.passes();
  },
};

/** Actions of the open editor, and those that need not close it. */
const actions = {
  save() {
    const { segment, text } = editor;
    if (!editor.passes()) return;
    editor.close();
    review.decideAndMoveOn(segment, decisionFor(segment, text));
  },
  cancel() {
    editor.close();
    grid.activate(grid.position);
  },
  copySource: () => editor.field.replaceText(editor.segment.src),
  insertCode: (mark) => editor.field.insert(mark),
  theme: () => setTheme(document.documentElement.dataset.theme !== "dark"),
  help: () => byId("help").showModal(),
  close: () => document.querySelector("dialog[open]").close(),
};

const pageActions = {
  next: () => grid.activate(grid.position + 1),
  previous: () => grid.activate(grid.position - 1),
  first: () => grid.activate(0),
  last: () => grid.activate(queue.list.length - 1),
  nextUndecided: () => review.nextUndecided(),
  reveal: (index) => review.reveal(segments[index]),
  undo: () => review.travel(decisions.done, decisions.undone, "Undo"),
  redo: () => review.travel(decisions.undone, decisions.done, "Redo"),
  toggleContext() {
    review.withContext = !review.withContext;
    grid.redraw(grid.position);
    grid.activate(grid.position);
  },
  togglePropagation: () => (review.propagate = !review.propagate),
  toggleOrder() {
    const segment = grid.active;
    filters.set({ order: filters.values.order === "risk" ? "document" : "risk" });
    grid.activate(Math.max(0, queue.list.indexOf(segment)));
  },
  search: () => filters.form.elements.search.select(),
  showAll: (search) => filters.set({ ...NO_FILTERS, search }),
  finish() {
    const files = [...decidedByFile().keys()];
    if (files.length === 1) download(files[0]);
    showFinish();
  },
  download(position) {
    download(job.files[position]);
    showFinish();
  },
  acceptRest() {
    const rest = completeFixes();
    decisions.change(
      rest.map((segment) => [segment, { ...decisions.of(segment), choice: "accept" }]),
    );
    review.refresh(rest);
    showFinish();
  },
  chooseFile: () => byId("load").click(),
};

function perform(name, value) {
  if (actions[name]) return actions[name](value);
  if (!review.settle()) return;
  if (pageActions[name]) pageActions[name](value);
  // Nobody should decide a segment that has scrolled out of sight, so the key first brings it back.
  else if (!grid.activeInSight) grid.activate(grid.position);
  else segmentActions[name](grid.active, value);
}

function onClick(event) {
  const { action, filter, value } =
    event.target.closest("[data-action], [data-filter]")?.dataset ?? {};
  if (action) return perform(action, value);
  if (filter) return filters.toggle(filter, value);
  const row = event.target.closest(".row");
  if (!row || row.ariaCurrent || !getSelection().isCollapsed) return;
  const position = Number(row.getAttribute("aria-posinset")) - 1;
  if (review.settle()) grid.activate(position, { scroll: false });
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  byId("theme").setAttribute("aria-pressed", dark);
}

function start() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  setTheme(prefersDark.matches);
  prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));

  store.restore();
  map.build();
  filters.build();
  review.refresh([]);
  const resumeAt = queue.list.findIndex((segment) => !isDecided(segment));
  grid.activate(Math.max(0, resumeAt), { scroll: resumeAt > 0 });

  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  document.addEventListener("mousedown", (event) => {
    // The caret must stay where the code is to go.
    if (event.target.closest("[data-action=insertCode]")) event.preventDefault();
  });
  document.addEventListener("dblclick", (event) => {
    if (!editor.segment && event.target.closest("[aria-current] .target > .text")) perform("edit");
  });
  byId("load").addEventListener("change", async ({ target }) => {
    await loadDecisions([...target.files]);
    target.value = "";
  });
  for (const name of ["scroll", "resize"]) addEventListener(name, () => grid.slide());
  addEventListener("beforeprint", () => grid.startPrinting());
  addEventListener("afterprint", () => grid.endPrinting());
  addEventListener("beforeunload", (event) => {
    if (editor.dirty || (store.unsaved.size && !everythingDownloaded())) event.preventDefault();
  });
  store.follow((changed) => review.refresh(changed));
  new ResizeObserver(([bar]) => {
    document.documentElement.style.setProperty("--bar-height", `${bar.target.offsetHeight}px`);
  }).observe(byId("bar"));
  setTimeout(prepareSearch, 100);
}

start();
