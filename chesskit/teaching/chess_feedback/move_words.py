"""A set of moves in chess words. A phrase is used only if it holds for every move that it names."""

from collections import defaultdict
from collections.abc import Iterator, Set
from functools import cache
from itertools import product

from chesskit.rules.paths import Direction
from chesskit.rules.squares import SIZE

STEPS = frozenset(product(range(1 - SIZE, SIZE), range(1 - SIZE, SIZE))) - {(0, 0)}
SIDEWAYS = {1: "to the right", -1: "to the left"}
UPWARD = {1: "up", -1: "down"}
MOST_PHRASES = 3


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def name_step(right: int, up: int) -> str:
    across = [f"{abs(right)} {SIDEWAYS[sign(right)]}"] if right else []
    return " and ".join(across + ([f"{abs(up)} {UPWARD[sign(up)]}"] if up else []))


def _phrases_for(x: int, y: int) -> Iterator[str]:
    """Give every phrase that is true of this step. Each completes "it goes ..."."""
    across, up = abs(x), abs(y)
    line = "diagonally" if across == up else "" if x and y else "straight"
    toward = " and ".join(filter(None, [UPWARD.get(sign(y)), SIDEWAYS.get(sign(x))]))
    yield "to any square off its rank" if y else "along a rank"
    yield "to any square off its file" if x else "along a file"
    yield "to any square off its rank and file" if x and y else "along a rank or file"
    yield "along a diagonal" if across == up else "to any square off its diagonals"
    yield f"to any square of the {'other' if (x + y) % 2 else 'same'} color"
    if line:
        yield f"{line} {toward}"
    for n in range(1, max(across, up)):
        yield f"more than {n} away"
        if line:
            yield f"more than {n} {line}"
            yield f"more than {n} {line} {toward}"
    if x:
        yield f"anywhere {SIDEWAYS[sign(x)]}"
        yield from (f"more than {name_step(n * sign(x), 0)}" for n in range(1, across))
        yield f"anywhere on the files that are {across} across"
        yield f"anywhere on the file that is {name_step(x, 0)}"
    if y:
        yield f"anywhere {UPWARD[sign(y)]} the board"
        yield from (f"more than {name_step(0, n * sign(y))}" for n in range(1, up))
        yield f"anywhere on the ranks that are {up} up or down"
        yield f"anywhere on the rank that is {name_step(0, y)}"
    yield name_step(x, y)
    if x and y:
        yield f"anywhere {toward}"
        yield f"{across} to either side and {name_step(0, y)}"
        yield "1 diagonally" if across == up == 1 else f"{across} across and {up} up or down"
    else:
        yield f"{across} along a rank" if x else f"{up} along a file"


@cache
def _all_phrases() -> dict[str, set[Direction]]:
    """Map each phrase to all the steps that it names."""
    named = defaultdict(set)
    # Of two phrases that fit equally well, the earlier is used, so sideways steps go first.
    for step in sorted(STEPS, key=lambda step: (abs(step[1]), -step[0], -step[1])):
        for words in _phrases_for(*step):
            named[words].add(step)
    return named


def name_steps(steps: Set[Direction], within: Set[Direction], first: Direction, joint: str) -> str:
    """Describe `steps`, starting with `first`. No phrase may name a step outside `within`."""
    true = {words: named for words, named in _all_phrases().items() if named <= within}
    left, chosen = set(steps), list[str]()
    while left:
        chosen.append(max(true, key=lambda words: (len(true[words] & left), -len(true[words]))))
        left -= true[chosen[-1]]
    chosen.sort(key=lambda words: first not in true[words])
    if len(chosen) > MOST_PHRASES:
        return f"{chosen[0]}, among others"
    # A comma keeps apart phrases that have an "and" or an "or" of their own.
    return f", {joint} ".join(chosen)
