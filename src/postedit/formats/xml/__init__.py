"""XLIFF in all its dialects, and TMX. A dialect is one module, and one entry here."""

from pathlib import Path

from postedit.errors import PosteditError
from postedit.formats.job import Job
from postedit.formats.xml import docinfo, memoq, phrase
from postedit.formats.xml.charset import charset_of
from postedit.formats.xml.dialect import XmlJob
from postedit.formats.xml.scanning import Root, Scanner
from postedit.formats.xml.tmx import TmxJob
from postedit.formats.xml.trados import TradosJob
from postedit.formats.xml.xliff1 import Xliff1Job
from postedit.formats.xml.xliff2 import Xliff2Job
from postedit.options.files import ReadOptions

__all__ = ["open_xml"]

_TOOLS: dict[str, type[XmlJob]] = {
    docinfo.NAMESPACE: TradosJob,
    memoq.NAMESPACE: memoq.MemoqJob,
    phrase.NAMESPACE: phrase.PhraseJob,
}
_OTHER_ROOTS = {
    "martif": "a TBX termbase, not a job. Pass it with --glossary",
    "tbx": "a TBX termbase, not a job. Pass it with --glossary",
}


def open_xml(path: Path, options: ReadOptions) -> Job:
    """The job in an XML file. Its root element and namespaces tell the dialect, not its name."""
    charset = charset_of(path, options.encoding)
    root = Scanner(path, charset, control_references=True).root()
    return _dialect(path, root)(path, options, charset, root)


def _dialect(path: Path, root: Root) -> type[XmlJob]:
    name = root.node.name
    if name == "tmx":
        return TmxJob
    if name != "xliff":
        other = f"XML with the root <{name}>. Export the job from your CAT tool as XLIFF or TMX"
        raise PosteditError(f"{path} is {_OTHER_ROOTS.get(name, other)}.")
    _, standard, version = root.namespace.partition("urn:oasis:names:tc:xliff:document:")
    version = version if standard else root.node.attrs.get("version", "1.2")
    if version.startswith("2"):
        return Xliff2Job
    if not version.startswith("1"):
        raise PosteditError(
            f"{path} is XLIFF {version}, which is not read. Export it as XLIFF 1.2 or 2.1."
        )
    # A job that has passed through two tools may declare both. The one in use marks the units.
    in_use = {attribute.rpartition(" ")[0] for attribute in root.first_unit.attrs}
    tools = (in_use & _TOOLS.keys()) or root.namespaces
    return next((job for tool, job in _TOOLS.items() if tool in tools), Xliff1Job)
