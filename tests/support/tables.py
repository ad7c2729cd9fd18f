"""Small jobs in the plain formats and in xlsx, and short ways to read and edit them."""

import csv
import io
import zipfile

import openpyxl

from postedit.formats import Change, open_job, save
from postedit.options.files import ReadOptions, WriteOptions
from postedit.segment import Finding

FINDING = Finding("number", "critical", "mt", 0, 3, "150", "rule", 1.0, "The source has 15.")
NOTE = 'Critical number at "150": The source has 15. (rule)'


def put(folder, name, content, encoding="utf-8"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def read(path, **options):
    return list(open_job(path, ReadOptions(**options)).segments())


def pairs(path, **options):
    return [(segment.src, segment.mt) for segment in read(path, **options)]


def edit(path, outputs=(), notes=None, fuzzy=True, **options):
    """Save a copy with these targets, and with a note on the ids in `notes` if that is given."""
    outputs = dict(outputs)
    changes = {
        key: Change(outputs.get(key), (FINDING,) if key in (notes or ()) else ())
        for key in {*outputs, *(notes or ())}
    }
    out = path.with_name(f"copy-{path.name}")
    job = open_job(path, ReadOptions(**options))
    save(job, out, changes, WriteOptions(fuzzy=fuzzy), annotate=notes is not None)
    return out


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(folder, name="job.xlsx", **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(folder / name)
    return folder / name


def parts(path):
    with zipfile.ZipFile(path) as package:
        return {name: package.read(name) for name in package.namelist()}


def with_parts(path, new):
    contents = parts(path) | new
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in contents.items():
            package.writestr(name, content)
    return path
