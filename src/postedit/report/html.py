"""The review page: one HTML file that holds its data, styles and scripts."""

import base64
import hashlib
import zlib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from postedit.counting import counted
from postedit.report import page_data
from postedit.report.figures import SEVERITIES, STATUSES, Figures
from postedit.report.records import as_json
from postedit.report.wording import job_title, language_pairs, money, printable, usage_line
from postedit.run import Run
from postedit.segment import Severity
from postedit.storage import replacing

_PACKED_FROM = 1_000_000
"""Data of this many characters is compressed, so that the page can still be e-mailed."""

_STYLES = ("theme", "frame", "grid", "adapt")
# They are joined into one script, so each may use the names of the others.
_SCRIPTS = (
    "dom", "job", "diff", "text", "codes", "decisions", "store", "queue", "row", "grid", "map",
    "field", "editor", "review", "filters", "download", "load", "keys", "main",
)  # fmt: skip


def write(run: Run, path: Path, weights: Mapping[Severity, float] | None = None) -> None:
    page = render(run, weights)
    with replacing(path) as draft:
        draft.write_bytes(page.encode())


def render(run: Run, weights: Mapping[Severity, float] | None = None) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        counted=counted,
        money=money,
        printable=printable,
        usage_line=usage_line,
        grouped="{:,}".format,
    )
    style = "\n".join(_asset(f"{name}.css") for name in _STYLES)
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    data = _embeddable(as_json(page_data.job(run)))
    return environment.from_string(_asset("review.html")).render(
        title=job_title(run),
        languages=language_pairs(run),
        summary=run.summary,
        tally=run.summary.tally,
        figures=Figures.of(run, weights),
        statuses=STATUSES,
        severities=SEVERITIES,
        style=style,
        script=script,
        data=data,
        policy=(
            "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
            f"style-src 'sha256-{_digest(style)}'; script-src 'sha256-{_digest(script)}'"
        ),
    )


def _embeddable(data: str) -> str:
    """With no `<` in it, no text can end the script element or open a comment."""
    if len(data) < _PACKED_FROM:
        return data.replace("<", "\\u003c")
    return f'"{base64.b64encode(zlib.compress(data.encode(), 4)).decode()}"'


def _asset(name: str) -> str:
    return (files("postedit.report") / "page" / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
