// The reviewer's decisions, their undo history, and their copy in the browser's storage.
//
// A decision is `{choice, text, alarms}`. `choice` is "accept", "keep" or "edit", and is absent
// while only false alarms are marked. `text` is an edit's target. `alarms` are positions in the
// segment's issues.

const STORAGE_VERSION = 1;
// Local files share one storage, so the key is a digest of this report's files, texts and issues.
const STORAGE_KEY = `postedit:review:${document.body.dataset.report}`;
const UNDECIDED = Object.freeze({});

const decisions = {
  bySegment: new Map(),
  done: [],
  undone: [],
  storable: true,
  /** False once the storage has failed to take a change. */
  stored: true,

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
    for (const [segment, decision] of pairs) {
      if (decision.choice || decision.alarms?.length) this.bySegment.set(segment, decision);
      else this.bySegment.delete(segment);
    }
    this.store();
    return previous;
  },

  store() {
    this.stored = false;
    if (!this.storable) return;
    const entries = Array.from(this.bySegment, ([segment, decision]) => [segment.index, decision]);
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: STORAGE_VERSION, entries }));
      this.stored = true;
      byId("unsaved").hidden = true;
    } catch {
      warnUnsaved("This browser's storage is blocked or full.");
    }
  },

  restore() {
    try {
      const stored = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? { entries: [] };
      if (stored.version > STORAGE_VERSION) {
        this.storable = false;
        warnUnsaved(
          `A newer postedit stored decisions for this report (version ${stored.version}); they are left alone.`,
        );
        return;
      }
      this.bySegment = new Map(
        stored.entries.map(([index, decision]) => [segments[index], decision]),
      );
    } catch {
      warnUnsaved("This browser's storage is blocked or unreadable.");
    }
  },
};

function warnUnsaved(cause) {
  byId("unsaved").textContent =
    `${cause} Download your decisions before you close or reload this page.`;
  byId("unsaved").hidden = false;
}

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
