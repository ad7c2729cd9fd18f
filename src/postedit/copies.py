"""The names of a job's copies: NAME.fixed.EXT from `fix`, and NAME.reviewed.EXT from `apply`."""

from pathlib import Path, PureWindowsPath

_FIXED, _REVIEWED = ".fixed", ".reviewed"


def fixed(job: Path) -> Path:
    return job.with_name(f"{job.stem}{_FIXED}{job.suffix}")


def reviewed(job: Path) -> Path:
    """The same for a job and for its fixed copy, since decisions apply to either."""
    if job.suffix == _FIXED:
        return job.with_suffix(_REVIEWED)
    return job.with_name(f"{job.stem.removesuffix(_FIXED)}{_REVIEWED}{job.suffix}")


def is_fixed(path: Path) -> bool:
    # A text file with no extension has `.fixed` for one.
    return path.stem.endswith(_FIXED) or path.suffix == _FIXED


def is_copy(path: Path) -> bool:
    """People also name files `reviewed` themselves, so that needs its original beside it."""
    if path.stem.endswith(_REVIEWED):
        return path.with_name(path.stem.removesuffix(_REVIEWED) + path.suffix).exists()
    return is_fixed(path)


def original_name(path: str) -> str:
    """The same for `a/job.xlf` and `C:\\b\\job.fixed.xlf`."""
    first, *rest = PureWindowsPath(path).name.casefold().split(".")
    return ".".join([first, *(part for part in rest if f".{part}" not in (_FIXED, _REVIEWED))])
