"""A beginner compares a value with the text that it prints as, and must not get a quiet False."""

from enum import Enum


class EqualsItsText:
    """Makes `move == "e2e4"` true. Letter case and spaces don't count."""

    __slots__ = ()

    def _spellings(self) -> list[str]:
        return [str(self)]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, str):
            return super().__eq__(other)
        return _plain(other) in map(_plain, self._spellings())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()


class NamedEnum(EqualsItsText, Enum):
    def _spellings(self) -> list[str]:
        return [str(self), self.name]

    def __repr__(self) -> str:
        return str(self)


def _plain(text: str) -> str:
    return text.lower().replace(" ", "").replace("_", "")
