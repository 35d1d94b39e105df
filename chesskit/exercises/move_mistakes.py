"""The known ways to get a piece's rule wrong.

A wrong rule is put together from a formula, a way of measuring the move and the use of abs, so
mirror images and pairs of mistakes are recognized without being listed.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import combinations, product
from operator import neg, pos

from chesskit.exercises import sentences
from chesskit.exercises.diagnosis import MOST_MISTAKES, Suspect, combine, identify
from chesskit.exercises.exercise import Trial
from chesskit.exercises.running import Function
from chesskit.rules.colors import COLORS
from chesskit.rules.paths import Direction, all_directions

# Each formula takes the distances a and b. The first ones are right, given abs.
Formulas = list[tuple[Callable[[int, int], bool], str | None]]
ONE_AXIS_ONLY: Formulas = [
    (lambda a, b, sizes=sizes, axis=axis: (a, b)[axis] in sizes, sentences.ONE_AXIS)  # type: ignore[misc]
    for sizes in [(1,), (2,), (1, 2), (0, 1)]
    for axis in (0, 1)
]
FORMULAS: dict[str, Formulas] = {
    "king": [
        (lambda a, b: a <= 1 and b <= 1, None),
        (lambda a, b: a in (0, 1) and b in (0, 1), None),
        (lambda a, b: max(a, b) == 1, None),
        (lambda a, b: a <= 1 or b <= 1, sentences.OR_FOR_AND),
        (lambda a, b: a == 1 or b == 1, sentences.OR_FOR_AND),
        (lambda a, b: a == 1 and b == 1, sentences.NO_STRAIGHT),
        (lambda a, b: a + b == 1, sentences.NO_DIAGONAL),
        (lambda a, b: a + b <= 2, sentences.SUMS_DISTANCES),
        *ONE_AXIS_ONLY,
    ],
    "rook": [
        (lambda a, b: a == 0 or b == 0, None),
        (lambda a, b: (a == 0 and b > 0) or (b == 0 and a > 0), None),
        (lambda a, b: a == 0, sentences.ONE_LINE),
        (lambda a, b: b == 0, sentences.ONE_LINE),
        (lambda a, b: a != b, sentences.NOT_DIAGONAL),
        (lambda a, b: a + b == 1, sentences.ONE_STEP),
    ],
    "bishop": [
        (lambda a, b: a == b, None),
        (lambda a, b: a == b and a > 0, None),
        (lambda a, b: a != 0 and b != 0, sentences.NOT_STRAIGHT),
        (lambda a, b: (a + b) % 2 == 0, sentences.SAME_COLOR),
        (lambda a, b: (a + b) % 2 == 0 and a != 0 and b != 0, sentences.SAME_COLOR),
        (lambda a, b: a == 1 and b == 1, sentences.ONE_STEP),
    ],
}
X1, Y1, X2, Y2 = range(4)


def leaper_formulas(short: int, long: int) -> Formulas:
    sides = (short, long)
    return [
        (lambda a, b: (a, b) in (sides, sides[::-1]), None),
        (lambda a, b: a * b == short * long, None),
        (lambda a, b: (a, b) == sides, sentences.HALF_THE_JUMPS),
        (lambda a, b: (b, a) == sides, sentences.HALF_THE_JUMPS),
        (lambda a, b: a + b == short + long, sentences.SUMS_DISTANCES),
        (lambda a, b: a in sides and b in sides, sentences.SQUARE_JUMPS),
        (lambda a, b: a in sides or b in sides, sentences.OR_FOR_AND),
        (lambda a, b: a == long or b == long, sentences.OR_FOR_AND),
        (lambda a, b: a == short or b == long, sentences.OR_FOR_AND),
        (lambda a, b: a == long or b == short, sentences.OR_FOR_AND),
        *ONE_AXIS_ONLY,
    ]


LEAPS = {"knight": (1, 2), "camel": (1, 3)}
FORMULAS |= {name: leaper_formulas(*sides) for name, sides in LEAPS.items()}


def _rule(
    *place: int,
    formula: Callable[[int, int], bool],
    measure: tuple[tuple[int, int], tuple[int, int], Function, Function, bool],
) -> bool:
    (a_from, a_to), (b_from, b_to), size_a, size_b, needs_change = measure
    a, b = size_a(place[a_to] - place[a_from]), size_b(place[b_to] - place[b_from])
    return formula(a, b) and not (needs_change and a == b == 0)


def _formula_suspects(piece: str) -> list[Suspect]:
    measures: dict[object, str | None] = {
        ((X1, X2), (Y1, Y2), size_a, size_b, False): None
        if size_a is size_b is abs
        else sentences.MISSING_ABS
        for size_a, size_b in product([abs, pos, neg], repeat=2)
    }
    for pairs in combinations(combinations(range(4), 2), 2):
        for needs_change in (False, True):
            if pairs != ((X1, X2), (Y1, Y2)):
                measures[*pairs, abs, abs, needs_change] = sentences.MIXED_AXES
    return combine(_rule, formula=dict(FORMULAS[piece]), measure=measures)


def _either(first: Function, second: Function, *place: int) -> bool:
    return bool(first(*place) or second(*place))


def _queen_suspects() -> list[Suspect]:
    straight = [Suspect((sentences.NO_STRAIGHT,), lambda *_: False), *suspects_for("rook")]
    diagonal = [Suspect((sentences.NO_DIAGONAL,), lambda *_: False), *suspects_for("bishop")]

    def plain(parts: list[Suspect]) -> list[Suspect]:
        """One right form of a part, and those whose mistake lies in the formula alone."""
        measured_well = [
            s for s in parts if not {sentences.MISSING_ABS, sentences.MIXED_AXES} & set(s.sentences)
        ]
        return [s for s in measured_well if s.sentences] + [parts[1]]

    pairs = [*product(plain(straight), diagonal), *product(straight, plain(diagonal))]
    joined = [
        Suspect(
            tuple(dict.fromkeys(one.sentences + other.sentences)),
            partial(_either, one.function, other.function),
        )
        for one, other in pairs
    ]
    return [suspect for suspect in joined if len(suspect.sentences) <= MOST_MISTAKES]


def _pawn(
    x1: int,
    y1: int,
    x2: int,
    y2: int,
    color: str,
    *,
    ways: tuple[tuple[int, ...], tuple[int, ...]],
    homes: tuple[Sequence[int], Sequence[int]],
    drift: tuple[Sequence[int], Sequence[int]],
    axes: str = "right",
    may_stop_short: bool = True,
) -> bool:
    side = ["white", "black"].index(color)
    at_home = (y1 if axes in ("right", "move swapped") else x1) in homes[side]
    across, up = (y2 - y1, x2 - x1) if axes.endswith("swapped") else (x2 - x1, y2 - y1)
    single = up in ways[side] and abs(across) in drift[0] and (may_stop_short or not at_home)
    return single or (at_home and up / 2 in ways[side] and abs(across) in drift[1])


UP, DOWN, BOTH, ANY = (1,), (-1,), (1, -1), range(9)
PAWN_WAYS = {
    (UP, DOWN): None,
    (UP, UP): sentences.SAME_DIRECTION,
    (DOWN, DOWN): sentences.SAME_DIRECTION,
    (DOWN, UP): sentences.WRONG_WAY,
    **dict.fromkeys([(BOTH, BOTH), (UP, BOTH), (BOTH, DOWN)], sentences.BACKWARD),
}


def _pawn_suspects() -> list[Suspect]:
    # A wrong home at the far end would only look like a missing double step, so it isn't listed.
    wrong_homes = [(1, 8), (1, 6), (3, 6), (2, 6), (2, 8), (1, 7), (3, 8)]
    homes: dict[object, str | None] = {((2,), (7,)): None, ((2, 7), (2, 7)): None}
    homes |= {((white,), (black,)): sentences.WRONG_HOME for white, black in wrong_homes}
    homes |= {((), ()): sentences.NO_DOUBLE_STEP}
    homes |= dict.fromkeys([(ANY, ANY), ((2,), ANY), (ANY, (7,))], sentences.DOUBLE_ANYWHERE)
    drifts = [(ANY, ANY), ((0,), ANY), (ANY, (0,)), ((0, 1), (0,)), ((0, 1), (0, 1))]
    return combine(
        _pawn,
        ways=PAWN_WAYS,
        homes=homes,
        drift={((0,), (0,)): None} | dict.fromkeys(drifts, sentences.LEAVES_FILE),
        axes={
            "right": None,
            "swapped": sentences.SWAPPED_AXES,
            "move swapped": sentences.SWAPPED_AXES,
            "home": sentences.MIXED_AXES,
        },
        may_stop_short={True: None, False: sentences.ONLY_DOUBLE},
    ) + [
        # Ignoring or swapping the color moves the home rank too, and is still one mistake.
        Suspect((sentence,), partial(_pawn, ways=ways, homes=ranks, drift=((0,), (0,))))
        for ways, ranks, sentence in [
            ((UP, UP), ((2,), (2,)), sentences.SAME_DIRECTION),
            ((DOWN, DOWN), ((7,), (7,)), sentences.SAME_DIRECTION),
            ((DOWN, UP), ((7,), (2,)), sentences.WRONG_WAY),
        ]
    ]


def _one_step_suspects(across: dict[object, str | None]) -> list[Suspect]:
    drift = {(sizes, ()): sentence for sizes, sentence in across.items()}
    axes = {"right": None, "swapped": sentences.SWAPPED_AXES}
    return combine(partial(_pawn, homes=((), ())), ways=PAWN_WAYS, drift=drift, axes=axes)


def _pawn_capture_suspects() -> list[Suspect]:
    ahead = "Your pawn captures straight ahead, but it captures only diagonally."
    too_far = "Your pawn captures any distance sideways, but only the next file is in its reach."
    across = {(1,): None, (0,): ahead, (0, 1): ahead, ANY: too_far, range(1, 9): too_far}

    def one_side(side: int, x1: int, y1: int, x2: int, y2: int, color: str) -> bool:
        return x2 - x1 == side and y2 - y1 == (1 if color == "white" else -1)

    lopsided = [Suspect((sentences.MISSING_ABS,), partial(one_side, side)) for side in BOTH]
    return _one_step_suspects(across) + lopsided  # type: ignore[arg-type]


@cache
def suspects_for(rule: str) -> list[Suspect]:
    match rule:
        case "queen":
            return _queen_suspects()
        case "pawn":
            return _pawn_suspects()
        case "pawn_step":
            return _one_step_suspects(
                {(0,): None, (0, 1): sentences.LEAVES_FILE, ANY: sentences.LEAVES_FILE}
            )
        case "pawn_capture":
            return _pawn_capture_suspects()
    return _formula_suspects(rule)


def diagnose_rule(rule: str, trials: list[Trial]) -> list[str]:
    """Staying put is judged apart, because it comes on top of any other mistake."""
    stays = [trial for trial in trials if trial.arguments[:2] == trial.arguments[2:4]]
    moves = [trial for trial in trials if trial.arguments[:2] != trial.arguments[2:4]]
    staying = [sentences.STAYS_PUT] if all(trial.actual for trial in stays) else []
    if all(trial.actual == trial.expected for trial in moves):
        return staying
    if all(trial.actual for trial in moves):
        return [sentences.ALLOWS_ALL]
    if not any(trial.actual for trial in moves):
        return [
            sentences.AND_FOR_OR + (f" {sentences.EXACT_TEXT}" if rule.startswith("pawn") else "")
        ]
    for color in COLORS if rule.startswith("pawn") else ():
        if not any(trial.actual for trial in moves if trial.arguments[4] == color):
            return [f"Your {color} pawn can never move. Follow your code by hand for that color."]
    found = identify(suspects_for(rule), moves, bool)
    if not found and rule == "pawn" and _only_double_steps_fail(moves):
        found = [sentences.DOUBLE_STEP_ONLY]
    if not found and rule in LEAPS and is_typo(_offsets(moves), LEAPS[rule]):
        found = [sentences.TYPO]
    return found and found + staying


def _only_double_steps_fail(moves: list[Trial]) -> bool:
    wrong = [trial.arguments for trial in moves if trial.actual != trial.expected]
    return all(x1 == x2 and abs(y2 - y1) == 2 for x1, y1, x2, y2, _ in wrong)


def is_typo(offsets: set[Direction], leap: Direction) -> bool:
    """Whether one or two offsets of a right list have been changed or dropped."""
    right = set(all_directions(*leap))
    return 0 < len(right - offsets) <= 2 and len(offsets - right) <= len(right - offsets)


def _offsets(moves: list[Trial]) -> set[Direction]:
    """The offsets that a rule allows, or none if its answer depends on where the piece stands."""
    answers = {(x2 - x1, y2 - y1, actual) for (x1, y1, x2, y2), _, actual in moves}
    offsets = {(right, up) for right, up, actual in answers if actual}
    return set() if any((*offset, False) in answers for offset in offsets) else offsets
