"""Files to segments and back, changing only the bytes of what was changed."""

from postedit.formats.decisions import Decisions, read_decisions
from postedit.formats.glossary import MissingLanguage, read_glossary
from postedit.formats.inputs import find_inputs
from postedit.formats.job import Change, Job
from postedit.formats.registry import open_job
from postedit.formats.saving import objection, save

__all__ = [
    "Change",
    "Decisions",
    "Job",
    "MissingLanguage",
    "find_inputs",
    "objection",
    "open_job",
    "read_decisions",
    "read_glossary",
    "save",
]
