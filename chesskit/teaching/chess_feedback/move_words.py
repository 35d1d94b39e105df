"""A set of moves in chess words. A phrase is used only if it holds for every move that it names."""

from collections.abc import Callable, Iterator, Set
from functools import cache
from itertools import product

from chesskit.rules.paths import Direction
from chesskit.rules.squares import SIZE

STEPS = frozenset(product(range(1 - SIZE, SIZE), range(1 - SIZE, SIZE))) - {(0, 0)}
SIDEWAYS = {1: "to the right", -1: "to the left"}
UPWARD = {1: "up", -1: "down"}
MOST_PHRASES = 3
Phrase = tuple[str, frozenset[Direction]]  # some words, and the steps that they name


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def name_step(right: int, up: int) -> str:
    across = [f"{abs(right)} {SIDEWAYS[sign(right)]}"] if right else []
    return " and ".join(across + ([f"{abs(up)} {UPWARD[sign(up)]}"] if up else []))


def _where(test: Callable[[int, int], bool]) -> frozenset[Direction]:
    return frozenset(step for step in STEPS if test(*step))


def _phrases() -> Iterator[Phrase]:
    """Each completes "it goes ..." and "it never goes ..."."""
    yield "along a rank", _where(lambda x, y: y == 0)
    yield "along a file", _where(lambda x, y: x == 0)
    yield "along a rank or file", _where(lambda x, y: x * y == 0)
    yield "along a diagonal", _where(lambda x, y: abs(x) == abs(y))
    yield "to any square off its rank", _where(lambda x, y: y != 0)
    yield "to any square off its file", _where(lambda x, y: x != 0)
    yield "to any square off its rank and file", _where(lambda x, y: x * y != 0)
    yield "to any square off its diagonals", _where(lambda x, y: abs(x) != abs(y))
    yield "to any square of the same color", _where(lambda x, y: (x + y) % 2 == 0)
    yield "to any square of the other color", _where(lambda x, y: (x + y) % 2 == 1)
    for way in (1, -1):
        side, height = SIDEWAYS[way], UPWARD[way]
        yield f"anywhere {side}", frozenset(s for s in STEPS if sign(s[0]) == way)
        yield f"anywhere {height} the board", frozenset(s for s in STEPS if sign(s[1]) == way)
        yield f"straight {side}", frozenset((way * n, 0) for n in range(1, SIZE))
        yield f"straight {height}", frozenset((0, way * n) for n in range(1, SIZE))
    for x, y in product((1, -1), repeat=2):
        corner = f"{UPWARD[y]} and {SIDEWAYS[x]}"
        yield f"diagonally {corner}", frozenset((x * n, y * n) for n in range(1, SIZE))
        yield f"anywhere {corner}", frozenset(s for s in STEPS if tuple(map(sign, s)) == (x, y))
    for n in range(1, SIZE):
        yield from _at_a_distance(n)
        yield from _on_one_side(n)
        yield from _on_one_side(-n)
    for n, x, y in product(range(1, SIZE - 1), (1, 0, -1), (1, 0, -1)):
        if toward := " and ".join(filter(None, [UPWARD.get(y), SIDEWAYS.get(x)])):
            far = frozenset((x * count, y * count) for count in range(n + 1, SIZE))
            yield f"more than {n} {'diagonally' if x and y else 'straight'} {toward}", far
    yield "1 diagonally", _where(lambda x, y: abs(x) == abs(y) == 1)
    for step in sorted(STEPS):
        yield name_step(*step), frozenset([step])
    for a, b in sorted((a, b) for a, b in STEPS if a > 0 and b):
        yield f"{a} to either side and {name_step(0, b)}", frozenset([(a, b), (-a, b)])
    for a, b in sorted(step for step in STEPS if min(step) >= 0):
        straight = f"{a} along a rank" if a else f"{b} along a file"
        words = f"{a} across and {b} up or down" if a and b else straight
        yield words, frozenset(product((a, -a), (b, -b)))


def _at_a_distance(n: int) -> Iterator[Phrase]:
    yield f"more than {n} away", _where(lambda x, y: max(abs(x), abs(y)) > n)
    yield f"more than {n} diagonally", _where(lambda x, y: abs(x) == abs(y) > n)
    yield f"more than {n} straight", _where(lambda x, y: x * y == 0 and abs(x + y) > n)
    yield f"anywhere on the files that are {n} across", _where(lambda x, y: abs(x) == n)
    yield f"anywhere on the ranks that are {n} up or down", _where(lambda x, y: abs(y) == n)


def _on_one_side(n: int) -> Iterator[Phrase]:
    """A negative n stands for left and down."""
    yield f"more than {name_step(n, 0)}", _where(lambda x, y: x * sign(n) > abs(n))
    yield f"more than {name_step(0, n)}", _where(lambda x, y: y * sign(n) > abs(n))
    yield f"anywhere on the file that is {name_step(n, 0)}", _where(lambda x, y: x == n)
    yield f"anywhere on the rank that is {name_step(0, n)}", _where(lambda x, y: y == n)


@cache
def _all_phrases() -> dict[str, frozenset[Direction]]:
    return dict(_phrases())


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
