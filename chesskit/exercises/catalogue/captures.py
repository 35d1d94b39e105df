"""Lesson 7: the project that finds captures."""

import re
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from chesskit.assignments.captures import MOST_BLACK_PIECES, Setup
from chesskit.drawing.diagram import Diagram
from chesskit.exercises.answers import in_any_order
from chesskit.exercises.catalogue.knight import Pair
from chesskit.exercises.catalogue.piece_file import CAPITALS, FROM_ZERO, ONE_DIGIT, STILL_TEXT
from chesskit.exercises.console import Console
from chesskit.exercises.diagnosis import Suspect, by_symptoms, combine, identify
from chesskit.exercises.dialogue import DialogueExercise, Reply, Script
from chesskit.exercises.exercise import Arguments, CaseExercise, Exercise, Trial
from chesskit.exercises.move_rules import comparison
from chesskit.exercises.running import Function, on_copies
from chesskit.rules.colors import BLACK, WHITE
from chesskit.rules.errors import InputError
from chesskit.rules.moves import path_moves
from chesskit.rules.names import KIND_WORDS
from chesskit.rules.paths import all_directions
from chesskit.rules.pieces import DIAGONAL, KINDS, KNIGHT, PAWN, STRAIGHT, Kind, piece_of
from chesskit.rules.squares import SQUARES, Square, parse_square

Black = dict[Pair, str]
NAMES = [kind.name for kind in KINDS]
PAIRS = [(x, y) for x, y in SQUARES]
THROUGH = "Your piece captures through other pieces. A slide ends at the first piece it meets."
WRAPS = (
    "Your piece captures round the edge of the board. A step past the edge must not come back "
    "on the other side, as it does with % or a negative index."
)
ONE_SQUARE = (
    "Your sliding pieces look only one square ahead. Keep stepping until something stops you."
)
FALLS_SHORT = "Only the longest slides are missing. From edge to edge is seven steps."
KEEPS_GOING = "A knight, king or pawn takes one step only, but yours keeps going."
PAWN_AHEAD = "Your pawn captures straight ahead, but a pawn captures only diagonally."
PAWN_BACKWARD = "Your pawn captures backward. A white pawn captures toward higher y."
PAWN_ONE_SIDE = (
    "Your pawn captures on one side only. It has a diagonal to the left and to the right."
)
ONLY_ONE = "You stop at the first capture. Collect all of them, and return after the loop."

ENTRIES = [
    *(f"{name} d4" for name in NAMES),
    *["pawn a1", "rook h8", "Knight D4", "  pawn   c6 ", "dragon d4", "nite f3", "pawn i4"],
    *["pawn a9", "pawn a0", "pawn a10", "pawn 44", "pawn cc", "pawn c", "pawn", "", "pawn c6 c7"],
]


def _parse_entry(text: str) -> tuple[str, Pair] | None:
    found = re.fullmatch(rf"\s*({'|'.join(NAMES)})\s+([a-h][1-8])\s*", text.lower())
    return (found[1], (*parse_square(found[2]),)) if found else None


def _entry_symptom(trial: Trial) -> str | None:
    text: str = trial.arguments[0]
    if trial.expected is None and trial.actual is False:
        return "For a bad entry, return None rather than False."
    if trial.expected is None:
        name, square, *more = [*text.split(), "", ""]
        if any(more):
            return "An entry with more than two words gets through."
        if name not in NAMES:
            return "A name that is no chess piece gets through. Look it up in a list of the six."
        if square == "a10":
            return ONE_DIGIT
        return "A square that is not on the board gets through. Check the letter and the number."
    name, (x, y) = trial.expected
    if trial.actual == (name, (x, str(y))):
        return STILL_TEXT
    if trial.actual == (name, (x - 1, y)):
        return FROM_ZERO
    if text != text.lower():
        return CAPITALS
    return (
        "Extra spaces confuse it. split() with no argument ignores them." if "  " in text else None
    )


def _add_black(black: Black, white_square: Pair, text: str) -> bool:
    entry = _parse_entry(text)
    if entry is None or entry[1] in (white_square, *black) or len(black) == MOST_BLACK_PIECES:
        print("Refused.")
        return False
    black[entry[1]] = entry[0]
    return True


class Added(NamedTuple):
    """All that one call of add_black did."""

    answer: Any
    changes: Black
    removed: int
    refused_in_silence: bool

    def __repr__(self) -> str:
        changed = f"{self.changes} stored" if self.changes else "nothing stored"
        removed = f" and {self.removed} removed" if self.removed else ""
        silent = " and no reason printed" if self.refused_in_silence else ""
        return f"{self.answer!r} with {changed}{removed}{silent}"


def _add_and_look(function: Function, black: Black, white_square: Pair, text: str) -> Added | None:
    after = dict(black)
    with redirect_stdout(Console()) as console:
        answer = function(after, white_square, text)
    changes = {square: name for square, name in after.items() if black.get(square) != name}
    silent = answer is False and not any(console.pages)
    return None if answer is None else Added(answer, changes, len(black.keys() - after), silent)


class Crowd(dict[Pair, str]):
    def __repr__(self) -> str:
        return f"<a dict of {len(self)} pieces>"


def _add_cases() -> list[Arguments]:
    crowds = [Crowd.fromkeys(PAIRS[-count:], "pawn") for count in (15, 16)]
    texts = ["pawn c6", "rook a1", "queen d4", "dragon e5", "pawn a10"]
    return [(black, (4, 4), text) for black in [{}, {(3, 6): "rook"}, *crowds] for text in texts]


def _add_symptom(trial: Trial) -> str | None:
    black, white_square, text = trial.arguments
    entry = _parse_entry(text)
    answer, stored, _, refused_in_silence = trial.actual
    if trial.expected[0]:
        return "You say True, but store nothing in the dict." if answer and not stored else None
    if refused_in_silence and not stored:
        return "You refuse an entry without printing why."
    if entry is None or not (answer or stored):
        return None
    if len(black) == MOST_BLACK_PIECES:
        return "A 17th piece gets in. len(black) tells how many there are."
    if entry[1] == white_square:
        return "A black piece can be put on the white piece's square."
    return "A square that is in use gets a second piece, which replaces the first."


def _true_captures(name: str, square: Pair, black: Black) -> list[Pair]:
    white = {Square(*square): piece_of(KIND_WORDS[name], WHITE)}
    board = white | {Square(*at): piece_of(KIND_WORDS[kind], BLACK) for at, kind in black.items()}
    return sorted((x, y) for _, (x, y), _ in path_moves(board, white) if (x, y) in black)


def _capture_cases(kinds: Sequence[Kind]) -> Iterator[Arguments]:
    """One black piece anywhere, then two on one line, then crowded boards."""
    starts = [(4, 4), (1, 4), (8, 5), (4, 8), (5, 1), (1, 1), (8, 8)]
    for kind in kinds:
        yield from ((kind.name, s, {at: "pawn"}) for s in starts for at in PAIRS if at != s)
    for kind in kinds:
        for start in starts:
            for steps, *_ in piece_of(kind, WHITE).routes[Square(*start)].walks:
                for near, far in combinations([tuple(target) for target, _ in steps], 2):
                    yield kind.name, start, {far: "rook", near: "pawn"}
    random = Random(7)
    for start in PAIRS:
        for kind in kinds:
            squares = random.sample([at for at in PAIRS if at != start], MOST_BLACK_PIECES)
            yield kind.name, start, {at: random.choice(NAMES) for at in squares}


def _captures_model(
    name: str,
    square: Pair,
    black: Black,
    *,
    stops: bool,
    edge: str,
    reach: tuple[int, int, int],
    pawn: Sequence[Pair],
) -> set[Pair]:
    steps = {"pawn": pawn, "knight": all_directions(1, 2), "rook": STRAIGHT, "bishop": DIAGONAL}
    farthest = (
        reach[0] if name in ("queen", "rook", "bishop") else reach[1 if name == "king" else 2]
    )
    found = set()
    for right, up in steps.get(name, STRAIGHT + DIAGONAL):
        for count in range(1, farthest + 1):
            x, y = square[0] + right * count, square[1] + up * count
            if edge == "both" or (edge == "low" and max(x, y) <= 8):
                x, y = (x - 1) % 8 + 1, (y - 1) % 8 + 1
            elif edge in ("sides", "next row"):
                x, y = (x - 1) % 8 + 1, y + ((x - 1) // 8 if edge == "next row" else 0)
            if (x, y) in black:
                found.add((x, y))
                if stops:
                    break
    return found


def _capture_suspects() -> list[Suspect]:
    forward, backward = ((-1, 1), (1, 1)), ((-1, -1), (1, -1))
    return combine(
        _captures_model,
        stops={True: None, False: THROUGH},
        edge={"none": None} | dict.fromkeys(["both", "low", "sides", "next row"], WRAPS),
        # How often a sliding piece, the king, and a knight or pawn repeat their step.
        reach={(7, 1, 1): None, (1, 1, 1): ONE_SQUARE, (6, 1, 1): FALLS_SHORT}
        | dict.fromkeys([(7, 7, 1), (7, 1, 7), (7, 7, 7)], KEEPS_GOING),
        pawn={forward: None}
        | dict.fromkeys([((0, 1),), (*forward, (0, 1))], PAWN_AHEAD)
        | dict.fromkeys([backward, forward + backward], PAWN_BACKWARD)
        | dict.fromkeys([forward[:1], forward[1:]], PAWN_ONE_SIDE),
    )


def _diagnose_captures(trials: list[Trial]) -> list[str]:
    if all(len(t.actual) == len(t.expected[:1]) and {*t.actual} <= {*t.expected} for t in trials):
        return [ONLY_ONE]
    if any(isinstance(item, str) for trial in trials for item in trial.actual):
        return ["Your list holds text, but it should hold squares: the keys of the dict."]
    wrong = [trial for trial in trials if trial.actual != trial.expected]
    if all(set(trial.actual) > set(trial.expected) for trial in wrong):
        extras = [(t, at) for t in wrong for at in set(t.actual) - set(t.expected)]
        if all(_is_behind_another(at, *trial.arguments) for trial, at in extras):
            return [THROUGH]  # even if only some of the sliding pieces do it
    return identify(_capture_suspects(), trials, in_any_order)


def _is_behind_another(at: Pair, name: str, square: Pair, black: Black) -> bool:
    return at in black and bool(_true_captures(name, square, {at: black[at]}))


def _captures_picture(failure: Trial, trials: list[Trial]) -> Diagram:
    name, square, black = failure.arguments
    pieces = [KIND_WORDS[kind].at(at, BLACK) for at, kind in black.items()]
    white = KIND_WORDS[name].at(square)
    return comparison([white, *pieces], square, failure.expected, failure.actual)


def _captures_exercise(name: str, kinds: Sequence[Kind], hints: list[str]) -> CaseExercise:
    return CaseExercise(
        name,
        "name, square, black",
        hints,
        cases=partial(_capture_cases, kinds),
        truth=_true_captures,
        normal=in_any_order,
        invoke=on_copies,
        diagnose=_diagnose_captures,
        picture=_captures_picture,
    )


def _script(topic: str, typed: str) -> Script:
    """The right results come from giving the same entries to our own assignment."""
    answers = typed.split(", ")
    setup, replies = None, []
    for index, entry in enumerate(answers[:-1] if answers[-1] == "done" else answers):
        try:
            setup = setup.with_black(entry) if setup else Setup.start(entry)
            complaint = f'Your program does not confirm "{entry}".' if setup.black else None
        except InputError:
            complaint = f'Your program refuses "{entry}" without saying so.'
        if complaint and index + 1 < len(answers):
            replies.append(Reply(index, index + 1, complaint))
    assert setup is not None
    results = sorted(map(str, setup.capturable())) or ["no captures"]
    return Script(topic, answers, results, replies=replies)


def _scripts() -> list[Script]:
    crowd = ", ".join(f"pawn {file}{rank}" for rank in (8, 6) for file in "abcdfghe")
    return [
        _script("one capture", "knight d4, pawn c6, rook a1, done"),
        _script("nothing to capture", "pawn e2, rook e3, done"),
        _script("two captures", "pawn e4, knight d5, queen f5, bishop d3, done"),
        _script("a piece in the way", "rook a1, queen a8, pawn a4, bishop h1, done"),
        _script(
            "a bad white piece is asked for again", "dragon d4, knight d9, knight d4, pawn e6, done"
        ),
        _script("bad entries are refused", "rook a4, pawn c4, nite a6, pawn a10, king a7, done"),
        _script("a square in use is refused", "knight d4, pawn c6, rook c6, queen d4, done"),
        _script("done before any black piece is refused", "bishop c1, done, pawn h6, done"),
        _script("entry stops by itself at 16", f"knight d4, {crowd}"),
        _script("a refused entry is not one of the 16", f"knight d4, pawn d4, {crowd}"),
    ]


def _listed_captures(script: Script, pages: list[str]) -> list[str]:
    white = next(entry for entry in script.answers if _parse_entry(entry)).replace(" ", " at ")
    named = set(re.findall(r"[a-z]+ at [a-h][1-8]\b", pages[-1].lower())) - {white}
    listed = {found for found in named if found.split()[0] in NAMES}
    if listed:
        return sorted(listed) + (["no captures"] if "no captures" in pages[-1].lower() else [])
    return (
        ["no captures"] if re.search(r"(?i)\b(no|none|not|nothing|cannot)\b|n't", pages[-1]) else []
    )


def _diagnose_listing(script: Script, listed: list[str]) -> str | None:
    if listed == [*script.results, "no captures"]:
        return 'You print "No captures" beside real ones. Decide that once, after the loop.'
    if listed:
        return None
    if script.results == ["no captures"]:
        return 'When nothing can be captured, say so with "No captures".'
    return "Print each capture as a name, the word at, and a square with its letter: pawn at c6."


EXERCISES: list[Exercise] = [
    CaseExercise(
        "parse_entry",
        "text",
        [
            "text.lower().split() gives the words. Return None unless there are exactly two.",
            "Check the name against a list of the six, and that the square has two characters.",
            'Only then look at them: the first must be in "abcdefgh", the second in "12345678".',
        ],
        cases=lambda: [(text,) for text in ENTRIES],
        truth=_parse_entry,
        diagnose=by_symptoms(_entry_symptom),
    ),
    CaseExercise(
        "add_black",
        "black, white_square, text",
        [
            "Write one if for each reason to refuse. Each prints why and returns False.",
            "There are four: a bad entry, the white square, a square in black, and 16 pieces.",
            "If none applies, store the name under its square and return True.",
        ],
        cases=_add_cases,
        truth=partial(_add_and_look, _add_black),
        invoke=_add_and_look,
        diagnose=by_symptoms(_add_symptom),
    ),
    _captures_exercise(
        "short_captures",
        [KNIGHT, PAWN],
        [
            "Keep the steps in a dict: for each of the two names, a list of (dx, dy) pairs.",
            "For each step, work out the square. If it is in black, append it.",
        ],
    ),
    _captures_exercise(
        "captures",
        KINDS,
        [
            "Give all six pieces a list of steps. Three of them repeat a step, and three don't.",
            "For each step, walk on while you are on the board.",
            "Use break when you meet a black piece, and after one step if the piece can't slide.",
        ],
    ),
    DialogueExercise(
        "capture_program",
        "",
        [
            "Use three parts: a loop for the white piece, one for the black pieces, the results.",
            "The second loop runs while len(black) < 16. Leave it on done, if black is not empty.",
            '"abcdefgh"[x - 1] turns a column number back into its letter.',
        ],
        scripts=_scripts,
        results_in=_listed_captures,
        result_name="result",
        diagnose=_diagnose_listing,
    ),
]
