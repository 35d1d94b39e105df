"""Reading the name of a piece, and entries such as "knight d4"."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from chesskit.rules.colors import COLORS, WHITE, Color, parse_color
from chesskit.rules.pieces import KINDS, ROOK, Kind, PlacedPiece
from chesskit.rules.squares import tidy
from chesskit.wording import InputError, nearest, quote, unknown

KIND_WORDS = {kind.name: kind for kind in KINDS} | {"tower": ROOK}
OTHER_NAMES = {"horse": "knight", "castle": "rook"}

_SQUARE_AT_END = re.compile(r"(.*?)(?: at| on)? ((?:\w )?\S*\d\S*)")

LIST_IT = "If you invented it, list what ck.invent returned in invented=[...]."
PASS_IT = "If you invented it, pass what ck.invent returned, not its name in quotes."
PLACE_IT = 'If you invented it, place what ck.invent returned, as in camel.at("d4").'


class NoSuchPiece(InputError):
    """A name that is no slip of the pen, so it may be that of an invented piece."""


@contextmanager
def advising(advice: str) -> Iterator[None]:
    """Say how this function takes invented pieces, if it meets a name that it doesn't know."""
    try:
        yield
    except NoSuchPiece as error:
        raise InputError(f"{error} {advice}") from None


def parse_kind(value: object, kinds: Sequence[Kind] = KINDS) -> Kind:
    """Read a piece's name, in any letter case."""
    if isinstance(value, Kind):
        return value
    word = tidy(value).lower() if isinstance(value, str) else ""
    kind = next((kind for kind in kinds if kind.name == word), KIND_WORDS.get(word))
    if kind:
        return kind
    if word in OTHER_NAMES:
        raise InputError(f"{quote(value)} is not a piece; did you mean {OTHER_NAMES[word]}?")
    names = [kind.name for kind in kinds]
    match = nearest(word, names)
    may_be_invented = word and (match is None or len(word) > len(match) + 1)
    raise (NoSuchPiece if may_be_invented else InputError)(*unknown(value, "piece", names).args)


def parse_placed(entry: object, color: Color = WHITE, kinds: Sequence[Kind] = KINDS) -> PlacedPiece:
    """Read "knight d4" or "black pawn at c6". `color` is used if the entry names none."""
    if isinstance(entry, PlacedPiece):
        return entry
    words = tidy(entry.replace(",", " ")).split() if isinstance(entry, str) else []
    if words and words[0].lower() in COLORS:
        color = parse_color(words.pop(0))
    if len(words) > 3 and sum(word.lower() in KIND_WORDS for word in words) > 1:
        raise InputError(f"{quote(entry)} has more than one piece; give them one at a time.")
    if len(words) == 2:
        name, square = words
    elif len(words) < 10 and (found := _SQUARE_AT_END.fullmatch(" ".join(words)[:100])):
        name, square = found.groups()
    else:
        raise InputError(
            f"{quote(entry)} is not a piece and a square; type both, such as knight d4."
        )
    return parse_kind(name, kinds).at(square, color)
