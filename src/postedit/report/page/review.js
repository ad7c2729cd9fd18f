// Deciding segments and moving between them.

const review = {
  withContext: true,
  propagate: true,

  /** Records a decision for a segment and for those repetitions that were not decided otherwise. */
  decide(segment, decision) {
    const before = decisions.of(segment);
    const follows = (other) =>
      JSON.stringify(decisions.of(other)) === JSON.stringify(before) ||
      !decisions.bySegment.has(other);
    const repetitions =
      this.propagate && segment.toRead ? repetitionsOf(segment).filter(follows) : [];
    const changed = [segment, ...repetitions];
    decisions.change(changed.map((one) => [one, { alarms: before.alarms, ...decision }]));
    this.refresh(changed);
    const others = repetitions.length ? `, with ${counted(repetitions.length, "repetition")}` : "";
    announce(printable(`Segment ${segment.name}: ${verdictOf(segment) ?? "undecided"}${others}.`));
  },

  decideAndMoveOn(segment, decision) {
    this.decide(segment, decision);
    const next = queue.list.findIndex(
      (other, position) => position > grid.position && !isDecided(other),
    );
    grid.activate(next < 0 ? grid.position : next);
    if (segment.toRead && toRead.every(isDecided))
      announce("Everything is decided. Press D to download your decisions.");
  },

  toggleAlarm(segment, position) {
    if (!segment.issues[position]) return;
    const before = decisions.of(segment);
    const alarms = [...segment.issues.keys()].filter(
      (one) => isFalseAlarm(segment, one) !== (one === position),
    );
    let choice = before.choice;
    if (verdictOf(segment) === "false alarm") choice = undefined;
    else if (alarms.length === segment.issues.length) choice ??= "keep";
    this.decide(segment, { ...before, choice, alarms });
    grid.activate(grid.position);
  },

  /** Closes the editor, saving what was typed. False if that cannot be saved. */
  settle() {
    if (!editor.segment) return true;
    const { segment, text, dirty } = editor;
    if (dirty && !editor.passes()) return false;
    editor.close();
    if (dirty) this.decide(segment, decisionFor(segment, text));
    return true;
  },

  travel(from, to, verb) {
    const changed = decisions.travel(from, to);
    if (!changed.length) return announce(`Nothing to ${verb.toLowerCase()}.`);
    this.refresh(changed);
    this.reveal(changed[0]);
    announce(
      printable(`${verb}: segment ${changed[0].name} is ${verdictOf(changed[0]) ?? "undecided"}.`),
    );
  },

  /** Goes to a segment, showing the whole document if the filters hide it. */
  reveal(segment) {
    if (!queue.list.includes(segment)) filters.set({ ...NO_FILTERS, order: "document" });
    grid.activate(queue.list.indexOf(segment));
  },

  nextUndecided() {
    const isOpen = SHOWN.undecided;
    const later = queue.list.findIndex(
      (segment, position) => position > grid.position && isOpen(segment),
    );
    const next = later < 0 ? queue.list.findIndex(isOpen) : later;
    if (next < 0) announce("Nothing in this list is undecided.");
    else grid.activate(next);
  },

  refresh(changed) {
    grid.redrawSegments(changed);
    map.paint(changed);
    const decided = toRead.filter(isDecided).length;
    byId("decided").textContent = toRead.length
      ? `${grouped(decided)} of ${grouped(toRead.length)} decided`
      : "Nothing to review";
    byId("progress").max = toRead.length || 1;
    byId("progress").value = decided;
    byId("undo").disabled = !decisions.done.length;
  },
};
