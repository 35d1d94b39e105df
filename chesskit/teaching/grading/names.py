"""Students' names: compared, and told apart."""

import re
import unicodedata
from collections.abc import Iterable


def words_of(name: str) -> list[str]:
    """Split a name into words, dropping accents, case and punctuation, as exports differ there."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain.casefold())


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
