"""The two sides, and what depends on which side you are."""

from typing import Final, Literal

from chesskit.rules.squares import tidy
from chesskit.wording import unknown

Color = Literal["white", "black"]
WHITE: Final = "white"
BLACK: Final = "black"
COLORS: tuple[Color, ...] = (WHITE, BLACK)

OPPONENT: dict[Color, Color] = {WHITE: BLACK, BLACK: WHITE}
FORWARD: dict[Color, int] = {WHITE: 1, BLACK: -1}
PAWN_RANK: dict[Color, int] = {WHITE: 2, BLACK: 7}
LAST_RANK: dict[Color, int] = {WHITE: 8, BLACK: 1}

COLOR_WORDS: dict[str, Color] = {"white": WHITE, "w": WHITE, "black": BLACK, "b": BLACK}


def parse_color(value: object) -> Color:
    color = COLOR_WORDS.get(tidy(value).lower()) if isinstance(value, str) else None
    if color is None:
        raise unknown(value, "color", COLORS)
    return color
