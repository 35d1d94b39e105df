"""Students' names: compared, told apart, and made fit for a file."""

import re
import unicodedata
from collections.abc import Iterable

WINDOWS_DEVICE = re.compile(r"(?i)^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))")


def words_of(name: str) -> list[str]:
    """Without accents, capitals and punctuation, which exports treat in different ways."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain.casefold())


def safe_name(name: str) -> str:
    """A name that every system takes for one file, and none for a path."""
    plain = re.sub(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]', "_", name).strip(". ")
    return WINDOWS_DEVICE.sub("_", plain).encode()[-150:].decode(errors="ignore") or "_"


def told_apart(names: Iterable[str]) -> list[str]:
    """The names, with a number after each repeat. Most disks ignore case, so this does too."""
    taken: dict[str, str] = {}
    for name in names:
        free, number = name, 1
        while free.casefold() in taken:
            number += 1
            free = f"{name} ({number})"
        taken[free.casefold()] = free
    return list(taken.values())
