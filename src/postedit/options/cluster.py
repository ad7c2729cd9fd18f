"""Where detection runs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from postedit.errors import PosteditError
from postedit.options import option
from postedit.options.values import build

LOCAL, RUNNING = "local", "auto"
ADDRESS = re.compile(rf"{LOCAL}|{RUNNING}|(?P<host>[\w.-]+|\[[\da-fA-F:]+\]):(?P<port>\d{{1,5}})")


@dataclass(frozen=True)
class ClusterOptions:
    ray: str | None = option(
        None,
        "Detect on Ray workers: a private local instance, or the cluster at HOST:PORT or auto.",
        metavar="[ADDRESS]",
    )

    def __post_init__(self) -> None:
        if self.ray is None:
            return
        address = ADDRESS.fullmatch(self.ray)
        if not address or int(address["port"] or 0) > 65535:
            raise PosteditError(
                f"--ray cannot use {self.ray!r}. Give no address for a local instance, or run on "
                "one of a cluster's nodes and give auto or its head's HOST:PORT."
            )

    @classmethod
    def of(cls, values: Mapping[str, object]) -> "ClusterOptions":
        """In Python, `ray=True` is the flag without an address."""
        ray = values.get("ray")
        return cls(LOCAL if ray else None) if isinstance(ray, bool) else build(cls, values)
