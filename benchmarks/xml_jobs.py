"""Write an XML job of any size in each dialect, with as much around each segment as tools write.

Every fifth segment gets a pair of inline codes around its whole text, and a lone code.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from xml.sax.saxutils import escape


@dataclass(frozen=True)
class Dialect:
    suffix: str
    head: str
    unit: str
    tail: str
    coded: str


def _xliff1_head(namespace: str = "") -> str:
    return (
        f'<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"{namespace}>\n'
        '<file original="job.docx" datatype="plaintext" source-language="{src_lang}" '
        'target-language="{tgt_lang}">\n<body>\n'
    )


_XLIFF1_TAIL = "</body>\n</file>\n</xliff>\n"
_NATIVE = '<bpt {0}="1">&lt;b&gt;</bpt>{{}}<ept {0}="1">&lt;/b&gt;</ept><ph>&lt;br/&gt;</ph>'

DIALECTS = {
    "XLIFF 1.2": Dialect(
        ".xlf",
        _xliff1_head(),
        '<trans-unit id="{n}" xml:space="preserve">\n<source>{src}</source>\n'
        '<target state="translated">{mt}</target>\n</trans-unit>\n',
        _XLIFF1_TAIL,
        '<g id="1">{}</g><x id="2"/>',
    ),
    "XLIFF 2": Dialect(
        ".xlf2",
        '<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" '
        'srcLang="{src_lang}" trgLang="{tgt_lang}">\n<file id="f1">\n',
        '<unit id="{n}">\n<segment state="translated">\n<source>{src}</source>\n'
        "<target>{mt}</target>\n</segment>\n</unit>\n",
        "</file>\n</xliff>\n",
        '<pc id="1">{}</pc><ph id="2"/>',
    ),
    "Trados": Dialect(
        ".sdlxliff",
        _xliff1_head(' xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0"'),
        '<group><sdl:cxts><sdl:cxt id="1"/></sdl:cxts><trans-unit id="unit-{n}">'
        '<source>{src}</source><seg-source><mrk mtype="seg" mid="{n}">{src}</mrk></seg-source>'
        '<target><mrk mtype="seg" mid="{n}">{mt}</mrk></target><sdl:seg-defs>'
        '<sdl:seg id="{n}" conf="Translated" origin="mt" origin-system="engine">'
        '<sdl:value key="created_by">someone</sdl:value>'
        '<sdl:value key="created_on">01/02/2025 03:04:05</sdl:value>'
        "</sdl:seg></sdl:seg-defs></trans-unit></group>",
        _XLIFF1_TAIL,
        '<g id="1">{}</g><x id="2"/>',
    ),
    "memoQ": Dialect(
        ".mqxliff",
        _xliff1_head(' xmlns:mq="MQXliff"'),
        '<trans-unit id="{n}" mq:status="MachineTranslated" mq:segmentguid="guid-{n}" '
        'mq:lastchangedtimestamp="2025-01-02T03:04:05Z" mq:maxlengthchars="-1" '
        'mq:nosplitjoin="false">\n<source xml:space="preserve" mq:segpart="{n}">{src}</source>\n'
        '<target xml:space="preserve">{mt}</target>\n<mq:startingws xml:space="preserve" />\n'
        '<mq:endingws xml:space="preserve" />\n<mq:commitinfos xmlns="MQXliff" />\n</trans-unit>\n',
        _XLIFF1_TAIL,
        _NATIVE.format("id"),
    ),
    "Phrase": Dialect(
        ".mxliff",
        _xliff1_head(' xmlns:m="http://www.memsource.com/mxlf/2.0"'),
        '<group id="{n}" m:para-id="{n}">\n<trans-unit id="job:{n}" m:confirmed="0" '
        'm:locked="false" m:para-id="{n}" m:score="0.9" m:trans-origin="mt" xml:space="preserve">\n'
        "<source>{src}</source>\n<target>{mt}</target>\n"
        '<alt-trans origin="machine-trans"><target>{mt}</target></alt-trans>\n'
        '<alt-trans origin="memsource-tm"><target/></alt-trans>\n</trans-unit>\n</group>\n',
        _XLIFF1_TAIL,
        "{{1&gt;{}&lt;1}}{{2}}",
    ),
    "TMX": Dialect(
        ".tmx",
        '<tmx version="1.4">\n<header srclang="{src_lang}" adminlang="en" datatype="plaintext" '
        'segtype="sentence" o-tmf="none" creationtool="none" creationtoolversion="1"/>\n<body>\n',
        '<tu tuid="{n}">\n<tuv xml:lang="{src_lang}"><seg>{src}</seg></tuv>\n'
        '<tuv xml:lang="{tgt_lang}"><seg>{mt}</seg></tuv>\n</tu>\n',
        "</body>\n</tmx>\n",
        _NATIVE.format("i"),
    ),
}


def _in_full(trados: Dialect) -> Dialect:
    """A code in every segment, its whole history, and a unit of structure after each."""
    keys = ("SegmentIdentityHash", "created_by", "created_on", "last_modified_by", "modified_on")
    values = "".join(f'<sdl:value key="{key}">someone 01/02/2025</sdl:value>' for key in keys)
    history = f'<sdl:prev-origin origin="source">{values}</sdl:prev-origin>{values}</sdl:seg>'
    unit = trados.unit.replace("</sdl:seg>", history)
    for text in ("{src}", "{mt}"):
        unit = unit.replace(text, f'<g id="5">{text}</g>')
    structure = '<trans-unit translate="no" id="s{n}"><source><x id="9"/></source></trans-unit>'
    return replace(trados, unit=unit + structure)


DIALECTS["Trados, heavy"] = _in_full(DIALECTS["Trados"])


def write_job(
    name: str, stem: Path, pairs: Iterable[tuple[str, str]], src_lang: str, tgt_lang: str
) -> Path:
    """Write plain-text pairs in the dialect `name`, and give the file's path."""
    dialect = DIALECTS[name]
    languages = {"src_lang": src_lang, "tgt_lang": tgt_lang}
    path = stem.with_suffix(dialect.suffix)
    with path.open("w", encoding="utf-8") as out:
        out.write('<?xml version="1.0" encoding="UTF-8"?>\n' + dialect.head.format(**languages))
        for number, pair in enumerate(pairs, 1):
            form = dialect.coded if number % 5 == 0 else "{}"
            src, mt = (form.format(escape(text)) for text in pair)
            out.write(dialect.unit.format(n=number, src=src, mt=mt, **languages))
        out.write(dialect.tail)
    return path
