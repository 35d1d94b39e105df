"""Getting the text out of a file, whatever program saved it."""

import codecs
import os
import re
from json import detect_encoding

from chesskit.wording import SIZE_LIMIT, InputError, file_label, nearest, quote

OFFICE_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19\x1b]")


def read_bytes(path: object) -> bytes:
    """Read just enough to tell whether the file is over the limit: it may be endless."""
    if not isinstance(path, str | os.PathLike) or path == "":
        raise InputError(f'{quote(path)} is not the name of a file, such as "pieces.txt".')
    name = file_label(path)
    try:
        path = os.path.expanduser(os.fsdecode(path))
        with open(path, "rb") as file:
            return file.read(SIZE_LIMIT + 1)
    except FileNotFoundError:
        raise InputError(f"There is no file called {name}; {_where_to_look(str(path))}") from None
    except OSError as error:
        if os.path.isdir(path):
            raise InputError(f"{name} is a folder; name the piece file inside it.") from None
        raise InputError(
            f"Can't read {name} ({error.strerror}); check the file's name and permissions."
        ) from None
    except ValueError:
        raise InputError(f"{name} can't be the name of a file; check how it is typed.") from None


def decode(data: bytes, name: str) -> str:
    if len(data) > SIZE_LIMIT:
        raise InputError(f"{name} is larger than the limit of 1 MB; split it into smaller files.")
    if data.startswith(OFFICE_SIGNATURES):
        raise InputError(
            f"{name} is a spreadsheet or document, not plain text; save it as CSV or .txt."
        )
    encoding = detect_encoding(data)  # UTF-8, 16 or 32, by its mark or by where the zero bytes are
    try:
        text = data.decode(encoding, errors="strict" if "utf-8" in encoding else "replace")
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    text = text.rstrip("\x00") or text  # zeros may pad a text, but are none by themselves
    if CONTROL_CHARACTERS.search(text):
        raise InputError(f"{name} is a binary file, not text; save it as CSV or .txt.")
    return text


def _where_to_look(path: str) -> str:
    folder, name = os.path.split(path)
    try:
        neighbors = os.listdir(folder or ".")
    except OSError:
        return "its folder doesn't exist either, so check the whole path."
    if match := nearest(name, neighbors):
        return f"did you mean {file_label(os.path.join(folder, match))}?"
    return "check its name and which folder it is in."
