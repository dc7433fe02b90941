"""Archives on disk."""

import secrets
from collections.abc import Mapping
from os import fsync
from pathlib import Path

PUBLIC = ".public"
"""Inside the archive folder, the copies for visitors. No game's name begins with a dot."""


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Each file is replaced whole or not at all, and is for its owner's eyes until they share it."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name, content in files.items():
        draft = folder / f".{name}.{secrets.token_hex(4)}"
        try:
            draft.touch(mode=0o600, exist_ok=False)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                fsync(file.fileno())
            draft.replace(folder / name)
        finally:
            draft.unlink(missing_ok=True)
