// Word diffs. They are made here, not in Python, so that a typed edit is tracked like any other.

const MARK = /<(?:\/[0-9]+|[0-9]+\/?)>/g;
// Past this many changed words, a diff is slow and no easier to read than the two texts.
const DIFF_LIMIT = 600;

const WORD =
  /\p{Nd}+(?:[.,٫٬]\p{Nd}+)*|[\p{L}\p{M}]+|\p{Emoji}(?:\u200d\p{Emoji}|[\p{M}\p{EMod}])*|[^]/gu;
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

function words(text) {
  return text.split(new RegExp(`(${MARK.source})`)).flatMap((part, index) => {
    if (index % 2) return [part];
    if (!UNSPACED.test(part)) return part.match(WORD) ?? [];
    // The segmenter's time grows faster than its text.
    return part
      .match(/[^]{1,1000}/gu)
      .flatMap((stretch) => Array.from(segmenter.segment(stretch), (word) => word.segment));
  });
}

/** The pairs of positions at which the lists agree, by Myers's shortest edit script. */
function agreements(before, after) {
  const rounds = [];
  const fromAbove = (last, k) => (last.get(k - 1) ?? -1) < (last.get(k + 1) ?? -1);
  const startOf = (last, k) => (fromAbove(last, k) ? last.get(k + 1) : last.get(k - 1) + 1);
  let last = new Map([[1, 0]]);
  for (let edits = 0; edits <= DIFF_LIMIT; edits++) {
    rounds.push(last);
    const reach = new Map();
    for (let k = -edits; k <= edits; k += 2) {
      let x = startOf(last, k);
      while (x < before.length && before[x] === after[x - k]) x++;
      reach.set(k, x);
      if (x < before.length || x - k < after.length) continue;

      const pairs = [];
      for (const round of rounds.reverse()) {
        for (const start = startOf(round, k); x > start; x--) pairs.push([x - 1, x - 1 - k]);
        k += fromAbove(round, k) ? 1 : -1;
        x = round.get(k);
      }
      return pairs.reverse();
    }
    last = reach;
  }
  return [];
}

/** Stretches `{kept, deleted, inserted}` that spell `old` and `current` from start to end. */
function diff(old, current) {
  if (old === current) return [{ kept: old, deleted: "", inserted: "" }];
  const [before, after] = [words(old), words(current)];
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  const stretches = [{ kept: before.splice(0, shared).join(""), deleted: "", inserted: "" }];
  after.splice(0, shared);
  // Setting the shared ending aside keeps a long loop from turning the rest into a change.
  const ending = [];
  while (before.length && before.at(-1) === after.at(-1)) {
    ending.push(before.pop());
    after.pop();
  }

  let [x, y] = [0, 0];
  for (const [nextX, nextY] of [...agreements(before, after), [before.length, after.length]]) {
    let last = stretches.at(-1);
    if (nextX > x || nextY > y) {
      if (stretches.length > 1 && !last.kept.trim()) {
        // Changes that only a space parts read better as one.
        const space = stretches.pop().kept;
        last = stretches.at(-1);
        last.deleted += space;
        last.inserted += space;
      }
      last.deleted += before.slice(x, nextX).join("");
      last.inserted += after.slice(y, nextY).join("");
      stretches.push((last = { kept: "", deleted: "", inserted: "" }));
    }
    last.kept += before[nextX] ?? ending.reverse().join("");
    [x, y] = [nextX + 1, nextY + 1];
  }
  return stretches;
}
