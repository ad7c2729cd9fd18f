"""The outcome of one `check` or `fix`: results, counts, cost and signature."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, overload

from postedit.segment import RANK, Kind, Result, Severity, Status


@dataclass(frozen=True, slots=True)
class Usage:
    """What the LLM was asked, or in a dry run would be asked."""

    calls: int = 0
    cached: int = 0
    """Replies taken from the cache, which cost nothing."""
    pending: int = 0
    """Requests that were written to a batch file or counted in a dry run, and have no reply."""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    estimated: bool = False
    """The token counts are ours, not the server's."""
    cost: float | None = None
    """In the currency of the user's prices; None without prices."""
    latency: float | None = None
    """Mean seconds a call."""


@dataclass(slots=True)
class Tally:
    """Running counts, so that a summary needs no list of results."""

    statuses: Counter[Status] = field(default_factory=Counter)
    severities: Counter[Severity] = field(default_factory=Counter)
    kinds: Counter[Kind] = field(default_factory=Counter)
    changed: int = 0
    rejected: int = 0
    protected: int = 0
    """Checked segments that may not be edited: locked or approved."""
    repairable: int = 0
    """Editable segments with a finding that has a mechanical repair."""

    def add(self, result: Result) -> None:
        self.statuses[result.status] += 1
        for finding in result.findings:
            self.severities[finding.severity] += 1
            self.kinds[finding.kind] += 1
        self.changed += result.changed
        self.rejected += bool(result.rejected) and not result.changed
        self.protected += not result.editable and result.status != "skipped"
        self.repairable += result.editable and any(f.repair for f in result.findings)

    @property
    def read(self) -> int:
        return self.statuses.total()

    def has(self, severity: Severity) -> bool:
        """Whether any finding is at or above this severity."""
        return any(RANK[found] >= RANK[severity] for found in self.severities)


@dataclass(frozen=True, slots=True)
class Summary:
    """Everything about a run but its results."""

    command: Literal["check", "fix"]
    tally: Tally
    signature: str
    """Version, model, thresholds and prompt, as `name:value` pairs joined by `|`."""
    inputs: tuple[Path, ...] = ()
    written: tuple[Path, ...] = ()
    usage: Usage | None = None
    """None when no LLM was named."""
    seconds: float = 0.0
    notices: tuple[str, ...] = ()
    """Things the user should know, one sentence each."""
    read_flags: tuple[str, ...] = ()
    """The words that another command needs to read the same inputs, such as `--sheet`, `B`."""
    unread: tuple[str, ...] = ()
    """Why each file that was passed over could not be read."""
    check_flags: tuple[str, ...] = ()
    """The words that another command needs to check in the same way, such as `--model`, `none`."""
    copies: Mapping[Path, Path] = field(default_factory=dict)
    """For each input that was written, where: a copy, or with `--in-place` the input itself."""


@dataclass(frozen=True)
class Run(Sequence[Result]):
    """Results in input order, with their summary."""

    results: tuple[Result, ...] = field(repr=False)
    summary: Summary

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | Sequence[Result]:
        return self.results[index]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def _repr_html_(self) -> str:
        from postedit.report.notebook import run_html

        return run_html(self)


@dataclass(frozen=True, slots=True)
class Applied:
    """The outcome of `apply`."""

    written: Path
    changed: int
    false_alarms: int
    remembered: int
    """False alarms that were new to the ignore list."""
    notices: tuple[str, ...]
