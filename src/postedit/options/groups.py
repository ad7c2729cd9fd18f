"""Which options each command takes."""

from postedit.options.cluster import ClusterOptions
from postedit.options.detection import DetectOptions
from postedit.options.files import ReadOptions, WriteOptions
from postedit.options.llm import CorrectOptions, LlmOptions
from postedit.options.output import DisplayOptions, GateOptions, OutputOptions

_DETECTING = (OutputOptions, DetectOptions, ClusterOptions, ReadOptions)
GROUPS: dict[str, tuple[type, ...]] = {
    "check": (*_DETECTING, LlmOptions),
    "fix": (*_DETECTING, WriteOptions, LlmOptions, CorrectOptions),
    "apply": (ReadOptions, WriteOptions),
}
HEADINGS: dict[type, str] = {
    OutputOptions: "Output",
    WriteOptions: "Output",
    DisplayOptions: "Output",
    GateOptions: "Output",
    DetectOptions: "Detection",
    ClusterOptions: "Detection",
    ReadOptions: "Reading",
    LlmOptions: "LLM",
    CorrectOptions: "Correction",
}
SETTINGS = (*GROUPS["fix"], DisplayOptions, GateOptions)
