"""A command's help, with its options under headings."""

from collections import defaultdict
from typing import Any

from typer.core import TyperCommand


class Command(TyperCommand):
    """Typer has headings only in its slow rich help, and shows Python types beside arguments."""

    def _arguments(self) -> list[Any]:
        return [parameter for parameter in self.params if parameter.param_type_name == "argument"]

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(argument.metavar for argument in self._arguments()), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for argument in self._arguments():
            if argument.help:
                sections["Arguments"].append((argument.metavar, argument.help))
        for option in self.get_params(ctx):
            if option.param_type_name == "option" and (record := option.get_help_record(ctx)):
                heading = getattr(option, "rich_help_panel", None)
                flag = record[0].replace("<", "").replace(">", "")
                sections[heading if isinstance(heading, str) else "Options"].append(
                    (flag, record[1])
                )
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows, col_max=26)
