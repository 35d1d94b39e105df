"""Comparing students' names, and numbering those that are the same."""

import re
import unicodedata
from collections.abc import Iterable


def words_of(name: str) -> list[str]:
    """Split a name into words, dropping accents, case and punctuation, as exports differ there."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain.casefold())


def told_apart(names: Iterable[str]) -> list[str]:
    """Add a number to each repeated name. Case is ignored, as it is on most disks."""
    taken: dict[str, str] = {}
    for name in names:
        free, number = name, 1
        while free.casefold() in taken:
            number += 1
            free = f"{name} ({number})"
        taken[free.casefold()] = free
    return list(taken.values())
