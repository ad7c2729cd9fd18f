// The copy of the decisions in the browser's storage, which all local files share.
//
// Each decision is filed by its segment's place and texts. So it is found again in a later report
// of the same job, and two tabs cannot overwrite each other's work on other segments.

const STORAGE_VERSION = 1;
const DECISION_PREFIX = "postedit:decision:";
const DOWNLOAD_PREFIX = "postedit:download:";

/** Two 32-bit FNV-style hashes. The browser's own digests are missing from pages on plain HTTP. */
function fingerprint(...parts) {
  const text = JSON.stringify(parts);
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ text.charCodeAt(at), 0x85ebca6b);
  }
  return [low, high].map((half) => (half >>> 0).toString(36).padStart(7, "0")).join("");
}

// The place is quick to work out for every segment, and few segments have a stored decision.
const placeKey = ({ file, id }) => DECISION_PREFIX + fingerprint(file.path, id);
const storageKey = (segment) =>
  `${placeKey(segment)}:${fingerprint(segment.src, segment.mt, segment.languages[1].lang)}`;
const issueKey = (issue) => fingerprint(issue.kind, issue.side, issue.text, issue.start);

/** What the reviewer has to judge: the issues and the fix. */
const questionsOf = ({ issues, proposal }) => [
  ...issues.map(issueKey),
  ...(proposal === null ? [] : [fingerprint(proposal)]),
];

function toStored(segment) {
  const { choice, text, alarms = NONE } = decisions.of(segment);
  const seen = questionsOf(segment);
  const dismissed = alarms.map((position) => seen[position]);
  return JSON.stringify({ version: STORAGE_VERSION, choice, text, seen, dismissed });
}

/** A typed target always holds. Another choice holds until there is something new to judge. */
function fromStored(segment, { choice, text, seen, dismissed }) {
  const alarms = [...segment.issues.keys()].filter((position) =>
    dismissed.includes(issueKey(segment.issues[position])),
  );
  if (choice === "edit" && !segment.lock) return { ...decisionFor(segment, text), alarms };
  const possible = choice === "keep" || (choice === "accept" && segment.proposal !== null);
  const holds = possible && questionsOf(segment).every((question) => seen.includes(question));
  return holds ? { choice, alarms } : { alarms };
}

const store = {
  /** False once a newer postedit's decisions were found, which must be left alone. */
  writable: true,
  /** The segments whose decision the storage has not taken. */
  unsaved: new Set(),
  downloads: new Map(),

  save(changed) {
    for (const segment of changed) this.unsaved.add(segment);
    if (!this.writable) return;
    try {
      for (const segment of this.unsaved) {
        if (!decisions.bySegment.has(segment)) localStorage.removeItem(storageKey(segment));
        else localStorage.setItem(storageKey(segment), toStored(segment));
        this.unsaved.delete(segment);
      }
      byId("unsaved").hidden = true;
    } catch {
      warnUnsaved("This browser's storage is blocked or full.");
    }
  },

  /** Takes up what is stored under these keys, or under all, and gives the segments concerned. */
  restore(keys) {
    try {
      const places = new Set(
        (keys ?? Object.keys(localStorage)).map((key) => key.slice(0, key.lastIndexOf(":"))),
      );
      const concerned = places.size ? segments.filter((one) => places.has(placeKey(one))) : [];
      for (const segment of concerned) this.restoreOne(segment);
      return concerned;
    } catch {
      warnUnsaved("This browser's storage is blocked or unreadable.");
      return [];
    }
  },

  restoreOne(segment) {
    const stored = JSON.parse(localStorage.getItem(storageKey(segment)));
    if (stored?.version > STORAGE_VERSION) {
      this.writable = false;
      warnUnsaved(
        `A newer postedit stored decisions for this job (version ${stored.version}); they are left alone.`,
      );
    } else if (!this.unsaved.has(segment)) {
      decisions.set(segment, stored ? fromStored(segment, stored) : UNDECIDED);
    }
  },

  /** `{count, content}`: how many different downloads had this name, and the last one's print. */
  lastDownload(name) {
    try {
      const stored = JSON.parse(localStorage.getItem(DOWNLOAD_PREFIX + fingerprint(name)));
      if (stored) return stored;
    } catch {
      // Without the storage, this page's own downloads are still counted.
    }
    return this.downloads.get(name) ?? { count: 0 };
  },

  noteDownload(name, download) {
    this.downloads.set(name, download);
    const key = DOWNLOAD_PREFIX + fingerprint(name);
    try {
      localStorage.removeItem(key);
      localStorage.setItem(key, JSON.stringify(download));
    } catch {
      // The download itself has not failed.
    }
  },

  /** Takes up decisions made in another tab. A step of many decisions comes as many events. */
  follow(onChange) {
    const keys = [];
    addEventListener("storage", ({ key }) => {
      if (!key?.startsWith(DECISION_PREFIX) || keys.push(key) > 1) return;
      setTimeout(() => onChange(this.restore(keys.splice(0))), 50);
    });
  },
};

function warnUnsaved(cause) {
  byId("unsaved").textContent =
    `${cause} Download your decisions before you close or reload this page.`;
  byId("unsaved").hidden = false;
}
