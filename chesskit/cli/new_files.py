"""Writing a file that is new: whole or not at all, and never over someone's work."""

import os
from pathlib import Path

from chesskit.assignments.text_file import file_label
from chesskit.rules.errors import InputError


def write_new(path: Path, content: bytes) -> bool:
    """Write the file unless it exists, and tell whether it was written."""
    if os.path.lexists(path):
        return False
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            unfinished.write_bytes(content)
            unfinished.rename(path)
        finally:
            unfinished.unlink(missing_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise InputError(
            f"Can't make the folder {file_label(path.parent)}, because a file has its name; "
            "choose another folder."
        ) from None
    except OSError as error:
        raise InputError(
            f"Can't write {file_label(path)}: {error.strerror}. Free some space or choose a folder "
            "you may write to, then run this again; no file was left half written."
        ) from None
    return True
