"""Which options each command takes."""

from postedit.options.detection import DetectOptions
from postedit.options.files import ReadOptions, WriteOptions
from postedit.options.llm import CorrectOptions, LlmOptions
from postedit.options.output import DisplayOptions, GateOptions, OutputOptions

GROUPS: dict[str, tuple[type, ...]] = {
    "check": (OutputOptions, DetectOptions, ReadOptions, LlmOptions),
    "fix": (OutputOptions, DetectOptions, ReadOptions, WriteOptions, LlmOptions, CorrectOptions),
    "apply": (ReadOptions, WriteOptions),
}
SETTINGS = (*GROUPS["fix"], DisplayOptions, GateOptions)
