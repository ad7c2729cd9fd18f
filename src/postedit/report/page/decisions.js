// The reviewer's decisions and their undo history.
//
// A decision is `{choice, text, alarms}`. `choice` is "accept", "keep" or "edit", and is absent
// while only false alarms are marked. `text` is an edit's target. `alarms` are positions in the
// segment's issues.

const UNDECIDED = Object.freeze({});

const decisions = {
  bySegment: new Map(),
  done: [],
  undone: [],

  of(segment) {
    return this.bySegment.get(segment) ?? UNDECIDED;
  },

  /** Takes `[segment, decision]` pairs as one step that can be undone. */
  change(pairs) {
    this.done.push(this.swap(pairs));
    this.undone = [];
  },

  /** Moves one step from one history to the other, and gives the segments that it touched. */
  travel(from, to) {
    const pairs = from.pop() ?? [];
    if (pairs.length) to.push(this.swap(pairs));
    return pairs.map(([segment]) => segment);
  },

  swap(pairs) {
    const previous = pairs.map(([segment]) => [segment, this.of(segment)]);
    for (const pair of pairs) this.set(...pair);
    store.save(pairs.map(([segment]) => segment));
    return previous;
  },

  set(segment, decision) {
    if (decision.choice || decision.alarms?.length) this.bySegment.set(segment, decision);
    else this.bySegment.delete(segment);
  },
};

const isDecided = (segment) => decisions.of(segment).choice !== undefined;
const isFalseAlarm = (segment, position) =>
  decisions.of(segment).alarms?.includes(position) ?? false;

/** The target as it stands: what was decided, or else what is proposed. */
function targetOf(segment) {
  const { choice, text } = decisions.of(segment);
  if (choice === "edit") return text;
  return choice === "keep" ? segment.mt : (segment.proposal ?? segment.mt);
}

function decisionFor(segment, text) {
  if (text === segment.mt) return { choice: "keep" };
  return text === segment.proposal ? { choice: "accept" } : { choice: "edit", text };
}

function verdictOf(segment) {
  const { choice, alarms = NONE } = decisions.of(segment);
  if (choice !== "keep") return { accept: "accepted", edit: "edited" }[choice];
  if (alarms.length && alarms.length === segment.issues.length) return "false alarm";
  return segment.proposal === null ? "kept" : "rejected";
}
