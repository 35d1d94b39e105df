"""Pieces that learners invent. Nothing is registered: a piece is a value you pass along."""

import builtins
import re
from collections.abc import Iterable
from dataclasses import dataclass
from keyword import iskeyword
from string import ascii_uppercase

from chesskit.rules import paths
from chesskit.rules.colors import Color
from chesskit.rules.names import KIND_WORDS
from chesskit.rules.paths import Direction, Path
from chesskit.rules.pieces import KINDS, Kind
from chesskit.rules.squares import SIZE, Square, tidy
from chesskit.wording import LONGEST_QUOTE, InputError, listing, quote

FREE_LETTERS = [letter for letter in ascii_uppercase if all(k.letter != letter for k in KINDS)]


@dataclass(frozen=True)
class Steps:
    """How an invented piece moves. Calling it gives the piece's paths from a square."""

    leaps: list[Direction]
    rides: list[Direction]

    def __call__(self, start: Square, color: Color) -> list[Path]:
        leaps = paths.leaps(start, _both_ways(self.leaps))
        return leaps + paths.rides(start, _both_ways(self.rides))


def invent(
    name: str,
    *,
    leaps: Iterable[Direction] = (),
    rides: Iterable[Direction] = (),
    letter: str | None = None,
) -> Kind:
    """Make a new kind of piece: `camel = invent("camel", leaps=[(1, 3)])`.

    A leap is one jump, over anything. A ride repeats its step until something is in the way.
    Each pair counts in every direction, so the knight is leaps=[(1, 2)] and the rook is
    rides=[(1, 0)]. `letter` stands for the piece in FEN, in moves and on its token.
    """
    name = _read_name(name)
    steps = Steps(_read_steps(leaps, "leaps"), _read_steps(rides, "rides"))
    ways = [f"jumps {a} by {b}" for a, b in steps.leaps]
    ways += [f"repeats a step of {a} by {b} in one direction" for a, b in steps.rides]
    if not ways:
        raise InputError(f"The {name} has no way to move; give it leaps=[(1, 3)] or the like.")
    capital = free_letter(name) if letter is None else str(letter).upper()
    if capital not in FREE_LETTERS:
        raise InputError(
            f"{quote(letter)} can't be the {name}'s letter; "
            "choose one from A to Z other than K, Q, R, B, N and P."
        )
    return Kind(name, capital, f"The {name} {listing(ways, 'or')}", steps)


def free_letter(name: str, taken: Iterable[str] = ()) -> str:
    free = set(FREE_LETTERS).difference(taken)
    if not free:
        raise InputError("Every letter stands for a piece already; replace one by using its name.")
    return next(letter for letter in [*name.upper(), *FREE_LETTERS] if letter in free)


def variable_for(kind: Kind) -> str:
    word = re.sub("[^a-z0-9]", "_", kind.name)
    is_taken = iskeyword(word) or hasattr(builtins, word) or word in ("ck", "display")
    usable = word[0].isalpha() and not is_taken
    return word if usable and word == kind.name.replace(" ", "_") else f"piece_{kind.letter}"


def source_of(kind: Kind) -> str:
    """The line of Python that makes this invented piece."""
    assert isinstance(kind._paths, Steps)
    name = kind.name.replace("\\", "\\\\").replace('"', '\\"')
    steps = [f"{way}={pairs}" for way, pairs in vars(kind._paths).items() if pairs]
    letter = [] if kind.letter == free_letter(kind.name) else [f'letter="{kind.letter}"']
    return f'{variable_for(kind)} = ck.invent("{name}", {", ".join(steps + letter)})'


def with_invented(invented: Kind | Iterable[Kind]) -> tuple[Kind, ...]:
    """The six usual kinds followed by the invented ones, which must be told apart."""
    kinds = list(KINDS)
    for kind in invented if isinstance(invented, Iterable) else [invented]:
        if not isinstance(kind, Kind):
            raise InputError(f"{quote(invented)} is not a list of pieces made by invent().")
        if kind in kinds:
            continue
        for other in kinds:
            if other.name == kind.name:
                raise InputError(f"Two pieces are called {kind}; give one another name.")
            if other.letter == kind.letter:
                raise InputError(
                    f"The {other} and the {kind} both use the letter {kind.letter}; "
                    "give one another with invent(..., letter=...)."
                )
        kinds.append(kind)
    return tuple(kinds)


def _both_ways(steps: list[Direction]) -> list[Direction]:
    return [direction for a, b in steps for direction in paths.all_directions(a, b)]


def _read_name(name: object) -> str:
    text = tidy(name).lower() if isinstance(name, str) else ""
    if not (0 < len(text) <= LONGEST_QUOTE and text.isprintable()):
        raise InputError(f"{quote(name)} can't be a piece's name; use a short word, such as camel.")
    if text in KIND_WORDS:
        raise InputError(f"Chess already has a {text}; give your piece another name.")
    return text


def _read_steps(steps: object, argument: str) -> list[Direction]:
    sizes = set()
    for pair in steps if isinstance(steps, Iterable) else [steps]:
        match pair:
            case (int(a), int(b)) if 0 < max(abs(a), abs(b)) < SIZE:
                sizes.add((min(abs(a), abs(b)), max(abs(a), abs(b))))
            case (int(), int()):
                raise InputError(f"{pair} leads to no other square; a step is 1 to 7 squares long.")
            case _:
                raise InputError(
                    f"{argument} must be a list of pairs of whole numbers, such as [(1, 3)], "
                    f"not {quote(steps)}."
                )
    return sorted(sizes)
