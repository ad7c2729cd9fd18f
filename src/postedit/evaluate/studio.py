"""Ranking tasks for Label Studio, and the rankings that come back."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from string import ascii_uppercase
from typing import Any

from postedit import corpus
from postedit.errors import PosteditError
from postedit.evaluate.systems import Comparison
from postedit.storage import make_folder, replacing

FORMAT = 1
KEY = "key.json"
_NEIGHBOURS = 20
_UNPLACED = "_"


@dataclass(frozen=True)
class Rankings:
    systems: Sequence[str]
    ranks: Mapping[str, Mapping[str, Sequence[float]]]
    """By segment and rater, one rank for each of `systems`. Lower is better."""
    left_out: Mapping[str, int] = field(default_factory=dict)


def export_tasks(
    comparison: Comparison, folder: Path, *, sample: int | None = None, seed: int = 0
) -> tuple[int, int]:
    """Write tasks.json, config.xml and key.json, which alone names the systems.

    Returns the number of tasks, and of segments left out as all alike or incomplete.
    """
    humans = {name: texts for name, texts in comparison.against.items() if name != "mt"}
    candidates: dict[str, Sequence[str | None]] = {**comparison.systems, **humans}
    if not 2 <= len(candidates) <= len(ascii_uppercase):
        raise PosteditError(f"There are {len(candidates)} translations to rank. Give 2 to 26.")
    if not any(comparison.sources):
        raise PosteditError("Raters need the source text. Give --source.")
    columns = list(zip(*candidates.values(), strict=True))
    complete = [at for at, texts in enumerate(columns) if None not in texts]
    places = [at for at in complete if len(set(columns[at])) > 1]
    if not places:
        raise PosteditError("The systems agree on every segment. Give translations that differ.")
    left_out, rng = len(columns) - len(places), Random(seed)
    if sample is not None and sample < len(places):
        places = sorted(rng.sample(places, sample))

    tasks, key = [], {}
    for at in places:
        # Equal texts are shown once, so that they tie.
        texts = list(dict.fromkeys(columns[at]))
        rng.shuffle(texts)
        # Raters see the ids, and ids that look like numbers would be sorted back into order.
        shown = dict(zip(ascii_uppercase, texts, strict=False))
        name = f"segment-{at + 1}"
        key[name] = {
            letter: [system for system, own in candidates.items() if own[at] == text]
            for letter, text in shown.items()
        }
        tasks.append({
            "task": name,
            "source": comparison.sources[at],
            "document": _surroundings(comparison, at),
            "items": [{"id": letter, "title": "", "body": text} for letter, text in shown.items()],
        })  # fmt: skip
    study = hashlib.sha256(json.dumps([tasks, key]).encode()).hexdigest()[:12]
    _write(folder, study, {
        KEY: _json({"format": FORMAT, "study": study, "systems": list(candidates), "tasks": key}),
        "tasks.json": _json([{"data": {"study": study, **task}} for task in tasks]),
        "config.xml": _config(len(candidates)),
    })  # fmt: skip
    return len(tasks), left_out


def _surroundings(comparison: Comparison, at: int) -> str:
    """Source text only: any one system's translation would give that system away."""
    rows = comparison.rows
    near = range(max(0, at - _NEIGHBOURS), min(len(rows), at + _NEIGHBOURS + 1))
    return "\n".join(
        ("▶ " if other == at else "") + comparison.sources[other]
        for other in near
        if rows[other].doc == rows[at].doc
    )


def _config(count: int) -> str:
    buckets = "".join(
        f'    <Bucket name="rank_{rank}" title="{rank}{" (best)" if rank == 1 else ""}"/>\n'
        for rank in range(1, count + 1)
    )
    return f"""<View>
  <Header value="Source"/>
  <Text name="source" value="$source"/>
  <Header value="Drag every translation to a rank. Equally good ones share a rank."/>
  <List name="items" value="$items" title="Translations"/>
  <Ranker name="rank" toName="items">
{buckets}  </Ranker>
  <Header value="The source's surroundings"/>
  <Text name="document" value="$document"/>
</View>
"""


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1) + "\n"


def _write(folder: Path, study: str, files: Mapping[str, str]) -> None:
    if (folder / KEY).exists() and _read_key(folder / KEY)["study"] != study:
        raise PosteditError(
            f"{folder / KEY} belongs to other tasks, whose rankings need it. Name another folder."
        )
    make_folder(folder)
    for name, text in files.items():
        with replacing(folder / name) as draft:
            draft.write_text(text, "utf-8")


def _read_key(path: Path) -> dict[str, Any]:
    key = corpus.read_json(path)
    match key:
        case {"format": int(version)} if version > FORMAT:
            raise PosteditError(f"{path} has the newer format {version}. Upgrade postedit.")
        case {"study": str(), "systems": list(), "tasks": dict()}:
            return dict(key)
    raise PosteditError(f"{path} is no key. Give the {KEY} that was exported with the tasks.")


def import_rankings(exports: Sequence[Path], key_path: Path) -> Rankings:
    """Label Studio's JSON exports. A rater's later ranking of a task replaces the earlier."""
    key = _read_key(key_path)
    ranks: dict[str, dict[str, Sequence[float]]] = {}
    left_out: Counter[str] = Counter()
    for path in exports:
        tasks = corpus.read_json(path)
        for number, task in enumerate(tasks if isinstance(tasks, list) else [tasks], 1):
            try:
                # Label Studio renumbers tasks, so ours is found by the name in its data.
                if task["data"]["study"] != key["study"]:
                    raise PosteditError(
                        f"{path}: task {number} is not in {key_path}. Give its own study's key."
                    )
                name = task["data"]["task"]
                for annotation in task["annotations"]:
                    ranked = _ranks(annotation, key["tasks"][name])
                    if isinstance(ranked, str):
                        left_out[ranked] += 1
                        continue
                    # Each of several projects numbers its users from 1.
                    rater = (f"{path}:" if len(exports) > 1 else "") + _rater(annotation)
                    ranks.setdefault(name, {})[rater] = [ranked[s] for s in key["systems"]]
            except (KeyError, TypeError, ValueError, AttributeError) as error:
                raise PosteditError(
                    f"{path}: task {number} is not as Label Studio exports ours ({error!r}). "
                    "Export the project as JSON, not JSON-MIN."
                ) from None
    return Rankings(key["systems"], ranks, left_out)


def _rater(annotation: Mapping[str, Any]) -> str:
    rater = annotation["completed_by"]
    return str(rater.get("email") or rater["id"]) if isinstance(rater, dict) else str(rater)


def _ranks(annotation: Mapping[str, Any], shown: Mapping[str, list[str]]) -> dict[str, int] | str:
    """Each system's rank, or why there is none."""
    if annotation.get("was_cancelled"):
        return "skipped by the rater"
    values = [r["value"]["ranker"] for r in annotation["result"] if "ranker" in r.get("value", ())]
    if not values:
        return "incomplete"
    ranker = values[-1]
    if isinstance(ranker, list) or "rank" in ranker:
        order = ranker if isinstance(ranker, list) else ranker["rank"]
        # A plain list is saved as it was shown even if nobody touched it. The order was random,
        # so leaving out those that a rater happened to agree with favours no system.
        if order == list(shown):
            return "left in the order shown"
        places = {letter: rank for rank, letter in enumerate(order, 1)}
    else:
        places = {
            letter: int(bucket.removeprefix("rank_"))
            for bucket, letters in ranker.items()
            if bucket != _UNPLACED
            for letter in letters
        }
    ranked = {system: rank for letter, rank in places.items() for system in shown[letter]}
    return ranked if len(places) == len(shown) else "incomplete"


def read_rankings(paths: Sequence[Path]) -> Rankings:
    """JSON Lines from any other tool: `{"segment": …, "rater": …, "ranks": {system: rank}}`."""
    systems: list[str] = []
    ranks: dict[str, dict[str, Sequence[float]]] = {}
    for path in paths:
        for place, fields in corpus.read_objects(path):
            match fields:
                case {"segment": segment, "rater": rater, "ranks": dict(given)} if all(
                    isinstance(rank, int | float) and abs(rank) < 1e9 for rank in given.values()
                ):
                    systems = systems or list(given)
                case _:
                    raise PosteditError(
                        f'{place}: no ranking. Give "segment", "rater" and numbers in "ranks", '
                        "or for a Label Studio export give --key."
                    )
            if set(given) != set(systems):
                raise PosteditError(
                    f"{place}: other systems than before. Rank {', '.join(systems)}."
                )
            ranks.setdefault(str(segment), {})[str(rater)] = [given[name] for name in systems]
    return Rankings(systems, ranks)
