"""Small XML jobs in every dialect, and short ways to read and change them."""

from postedit.formats import Change, open_job, save
from postedit.options.files import ReadOptions, WriteOptions
from postedit.segment import Finding

SDL = "http://sdl.com/FileTypes/SdlXliff/1.0"
DIALECTS = ["xliff1", "xliff2", "trados", "memoq", "phrase", "tmx"]


def xliff1(body, declarations="", top="", file=""):
    return (
        f'<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"{declarations}>{top}\n'
        f'<file original="a.txt" datatype="plaintext" source-language="en" target-language="de"'
        f"{file}>\n<body>\n{body}</body>\n</file>\n</xliff>\n"
    )


def xliff2(body, file=""):
    return (
        '<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" '
        f'trgLang="de">\n<file id="f"{file}>\n{body}</file>\n</xliff>\n'
    )


def trados(body, top=""):
    return xliff1(body, f' xmlns:sdl="{SDL}"', top)


def memoq(body):
    return xliff1(body, ' xmlns:mq="MQXliff"')


def phrase(body):
    return xliff1(body, ' xmlns:m="http://www.memsource.com/mxlf/2.0"')


def tmx(body, srclang="en"):
    return f'<tmx version="1.4">\n<header srclang="{srclang}"/>\n<body>\n{body}</body>\n</tmx>\n'


def unit(src, mt, attributes="", name="1", target="", after=""):
    return (
        f'<trans-unit id="{name}"{attributes}>\n  <source>{src}</source>\n'
        f"  <target{target}>{mt}</target>{after}\n</trans-unit>\n"
    )


def unit2(src, mt, attributes="", name="1", segment="", before=""):
    return (
        f'<unit id="{name}"{attributes}>{before}\n  <segment{segment}><source>{src}</source>'
        f"<target>{mt}</target></segment>\n</unit>\n"
    )


def trados_unit(src, mt, definition=' conf="Translated" origin="mt"', name="1", history=""):
    return (
        f'<trans-unit id="u{name}"><source>{src}</source>'
        f'<seg-source><mrk mtype="seg" mid="{name}">{src}</mrk></seg-source>'
        f'<target><mrk mtype="seg" mid="{name}">{mt}</mrk></target><sdl:seg-defs>'
        f'<sdl:seg id="{name}"{definition}>{history}</sdl:seg></sdl:seg-defs></trans-unit>\n'
    )


def tu(*variants, attributes=""):
    inner = "".join(f'<tuv xml:lang="{tag}"><seg>{seg}</seg></tuv>' for tag, seg in variants)
    return f"<tu{attributes}>{inner}</tu>\n"


def document(dialect, pairs):
    """A file with these sources and targets, given as XML, one unit each."""
    wrap, one = {
        "xliff1": (xliff1, lambda s, t, n: unit(s, t, name=n)),
        "xliff2": (xliff2, lambda s, t, n: unit2(s, t, name=n)),
        "trados": (trados, lambda s, t, n: trados_unit(s, t, name=n)),
        "memoq": (memoq, lambda s, t, n: unit(s, t, ' mq:status="PreTranslated"', n)),
        "phrase": (phrase, lambda s, t, n: unit(s, t, ' m:confirmed="0"', n)),
        "tmx": (tmx, lambda s, t, n: tu(("en", s), ("de", t))),
    }[dialect]
    return wrap("".join(one(src, mt, number) for number, (src, mt) in enumerate(pairs, 1)))


def finding(text, word, side="mt", severity="major"):
    start = text.index(word)
    return Finding("number", severity, side, start, start + len(word), word, "rule", 1.0, "<&>")


class Desk:
    """A folder in which files are opened and saved as the commands do it."""

    def __init__(self, folder):
        self.path = folder / "job.xml"
        self.out = folder / "out.xml"

    def open(self, xml, **options):
        self.path.write_bytes(xml if isinstance(xml, bytes) else xml.encode())
        return open_job(self.path, ReadOptions(**options))

    def read(self, xml, **options):
        return list(self.open(xml, **options).segments())

    def write(self, xml, changes, annotate=False, track=False, **options):
        """The saved file, as text or bytes like the input. A change may be a bare output."""
        changes = {k: Change(v) if isinstance(v, str) else v for k, v in changes.items()}
        job = self.open(xml, **options)
        self.notices = save(job, self.out, changes, WriteOptions(track_changes=track), annotate)
        written = self.out.read_bytes()
        return written if isinstance(xml, bytes) else written.decode()

    def refusal(self, xml, output, index=0):
        job = self.open(xml)
        return job.refusal(list(job.segments())[index], output)
