"""An adapted model on trial, and the text that it is measured on."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from postedit.corpus import Row
from postedit.detect.encoder.manifest import Manifest
from postedit.detect.habits import Lesson
from postedit.evaluate.detectors import Detector
from postedit.train.recipe import Machine
from postedit.train.thresholds import checked


@dataclass(frozen=True)
class Candidate:
    model: Manifest
    parts: Sequence[Sequence[Row]]
    tuned: bool
    """Whether its encoder has changed. If not, no major finding can have."""
    aside: Sequence[Collection[str]] = ()
    """For each part, every source that is held out with it. The part itself may be a sample."""
    lessons: Sequence[dict[str, Lesson]] = ()
    """For each part, what the model would have learnt without it."""

    @property
    def held(self) -> list[Row]:
        return [row for part in self.parts for row in part]

    def checked(self, machine: Machine, rules: bool) -> Detector:
        """The results for `held`, each from lessons that have not seen its row."""
        if not self.lessons:
            return checked(self.model, self.held, machine, rules)
        found = []
        for part, lessons in zip(self.parts, self.lessons, strict=True):
            replace(self.model, habits=self.model.habits | {"lessons": lessons}).save()
            found.append(checked(self.model, part, machine, rules))
        self.model.save()
        return replace(found[0], predictions=[p for one in found for p in one.predictions])
