"""A beginner compares a value with the text that it prints as, and must not get a quiet False."""

from enum import Enum


class EqualsItsText:
    """Makes `square == "b3"` true. Letter case and spaces don't count."""

    __slots__ = ()

    def _spellings(self) -> list[str]:
        return [str(self), repr(self)]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, str):
            return super().__eq__(other)
        return _plain(other) in map(_plain, self._spellings())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        """A set or a dict looks only at hashes, so there the text must be spelled as it prints."""
        return hash(str(self))


class NamedEnum(EqualsItsText, Enum):
    def __str__(self) -> str:
        return self._name_

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self}"


def _plain(text: str) -> str:
    return text.lower().replace(" ", "").replace("_", "")
