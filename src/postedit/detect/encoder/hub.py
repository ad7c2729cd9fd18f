"""Fetch the three files of a hub model that the encoder needs."""

import logging
from pathlib import Path

from huggingface_hub import (
    get_hf_file_metadata,
    hf_hub_download,
    hf_hub_url,
    try_to_load_from_cache,
)

from postedit.detect.encoder.manifest import Manifest
from postedit.detect.encoder.vocabulary import TOKENIZER
from postedit.errors import PosteditError

FILES = ("config.json", TOKENIZER, "model.safetensors")
log = logging.getLogger("postedit")


def fetch(manifest: Manifest, scratch: Path) -> Path:
    """A folder with `FILES`: the user's own copy if there is one, or else `scratch`."""
    local = manifest.folder / manifest.hub
    if local.is_dir():
        return local
    held = [try_to_load_from_cache(manifest.hub, f, revision=manifest.revision) for f in FILES]
    if all(isinstance(path, str) for path in held):
        return Path(str(held[0])).parent
    size = f" ({manifest.download_mb / 1000:.1f} GB)" if manifest.download_mb else ""
    log.warning("Downloading %s%s for the %s model, once.", manifest.hub, size, manifest.name)
    hub_log = logging.getLogger("huggingface_hub")
    level = hub_log.level
    hub_log.setLevel(logging.ERROR)  # It would narrate every retry.
    try:
        # Asked once, so that a machine with no network need not sit through those retries.
        get_hf_file_metadata(hf_hub_url(manifest.hub, FILES[0], revision=manifest.revision))
        for name in FILES:
            hf_hub_download(manifest.hub, name, revision=manifest.revision, local_dir=scratch)
    except Exception as error:
        if isinstance(error, OSError) and error.errno:
            raise  # The disk's fault, not the network's.
        cause = error.__cause__ or error
        reason = str(cause).strip().partition("\n")[0].rstrip(".") or type(cause).__name__
        raise PosteditError(
            f"Cannot download {manifest.hub}: {reason}. Connect once, copy a folder made by "
            "`postedit prepare -o FOLDER` on another machine, or use --model none."
        ) from error
    finally:
        hub_log.setLevel(level)
    return scratch
