"""Lesson 8: the project that plays Simple Chess."""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise, product
from typing import Any

from chesskit.drawing.diagram import Diagram
from chesskit.exercises import grids, sentences
from chesskit.exercises.answers import yes_or_no
from chesskit.exercises.catalogue.blockers import ROW_FIRST, TOP_IS_BLACK
from chesskit.exercises.diagnosis import by_symptoms
from chesskit.exercises.dialogue import DialogueExercise, Reply, Script
from chesskit.exercises.exercise import Arguments, CaseExercise, Exercise, Trial
from chesskit.exercises.grids import Grid
from chesskit.exercises.move_mistakes import diagnose_rule
from chesskit.exercises.move_rules import rule_picture, square_pairs
from chesskit.exercises.running import Function
from chesskit.exercises.watchdog import Stopped
from chesskit.rules.colors import COLORS, Color
from chesskit.rules.fen import EMPTY
from chesskit.rules.game import Game
from chesskit.rules.paths import Move
from chesskit.rules.pieces import KINDS, PAWN, pieces_by_letter
from chesskit.rules.position import Board, Position
from chesskit.rules.reasons import Reason
from chesskit.rules.rule_sets import SIMPLE, first_refusal
from chesskit.rules.squares import square_from_indexes

PIECES = pieces_by_letter(KINDS)
CELLS = list(product(range(8), range(8)))
POSITIONS = [
    "8/3p4/1n6/8/1P1Q2r1/8/1B1K1N2/R7",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
    "r1bqk2r/pp3ppp/2n2n2/2bpp3/2B1P3/2NP1N2/PP3PPP/R1BQK2R",
]
ONLY_LINES = "Walk a path only after the piece's rule has said yes, and never for a knight."
# The first lessons' sentences that speak of x and y, said again for rows and columns.
REWORDED = {
    sentences.WRONG_WAY: TOP_IS_BLACK,
    sentences.SWAPPED_AXES: "dr and dc are swapped: your pawn moves sideways.",
    sentences.MIXED_AXES: "Rows and columns are mixed up. dr is r2 - r1, and dc is c2 - c1.",
    sentences.LEAVES_FILE: "Your pawn can leave its column.",
    sentences.MISSING_ABS: sentences.MISSING_ABS.replace("x2 - x1", "dr or dc"),
}
SINGLE_STEP = "In Simple Chess a pawn moves exactly one square; there is no double step."
LET_THROUGH = {
    Reason.OFF_BOARD: "An index out of range gets through. Python reads board[-1] as the last row.",
    Reason.NO_PIECE: "A move from an empty square gets through.",
    Reason.WRONG_COLOR: "A player can move the other color's pieces.",
    Reason.SAME_SQUARE: sentences.STAYS_PUT,
    Reason.OCCUPIED: "A piece can land on another. In Simple Chess the destination must be empty.",
    Reason.WRONG_SHAPE: "A move that breaks the piece's own rule gets through.",
    Reason.BLOCKED: "Pieces jump over others. Only the knight does without a clear path.",
}


def _refusal(board: Board, color: Color, *indexes: int) -> Reason:
    move = Move(square_from_indexes(*indexes[:2]), square_from_indexes(*indexes[2:]))
    refusal = first_refusal(SIMPLE, Position(board, color), move)
    return refusal.reason if refusal else Reason.OK


def _fits_rule(letter: str, *indexes: int) -> bool:
    board = {square_from_indexes(*indexes[:2]): PIECES[letter]}
    return _refusal(board, PIECES[letter].color, *indexes) is Reason.OK


def _rule_cases() -> list[Arguments]:
    moves = [(8 - y1, x1 - 1, 8 - y2, x2 - 1) for x1, y1, x2, y2 in square_pairs()]
    return [(letter, *move) for letter in PIECES for move in moves]


def _in_xy(trials: list[Trial], letters: str) -> list[Trial]:
    """Some pieces' trials, as if they came from the first lessons' exercises."""
    chosen = [trial for trial in trials if trial.arguments[0] in letters]
    return [
        Trial((*square_from_indexes(r1, c1), *square_from_indexes(r2, c2), *color), *answers)
        for (letter, r1, c1, r2, c2), *answers in chosen
        for color in [[PIECES[letter].color] if letter in "Pp" else []]
    ]


def _diagnose_fit(trials: list[Trial]) -> list[str]:
    wrong = [trial for trial in trials if trial.actual != trial.expected]
    letter = wrong[0].arguments[0]
    kind, own = PIECES[letter].kind, _in_xy(trials, "Pp" if letter in "Pp" else letter)
    if not any(trial.actual for trial in own):
        return [f'The {PIECES[letter]} can never move. Does the letter "{letter}" find its rule?']
    if kind is PAWN and all(t.actual and abs(t.arguments[1] - t.arguments[3]) == 2 for t in wrong):
        return [SINGLE_STEP]
    found = diagnose_rule("pawn_step" if kind is PAWN else kind.name, own)
    if sentences.SWAPPED_AXES in found:
        found = [sentences.SWAPPED_AXES]  # which also turns forward round, as rows count downward
    return [f"For the {kind}: {REWORDED.get(line, line)}" for line in found]


def _fit_picture(failure: Trial, trials: list[Trial]) -> Diagram:
    letter = failure.arguments[0]
    return rule_picture(PIECES[letter].kind, _in_xy([failure], letter)[0], _in_xy(trials, letter))


def _grid_of(game: Game) -> Grid:
    return Grid("".join(row) for row in game.grid())


@cache
def _board_of(grid: Grid) -> Board:
    return {square: piece for piece, square in grid.pieces()}


def _legal_cases() -> Iterator[Arguments]:
    boards = [_grid_of(Game(fen)) for fen in POSITIONS]
    for board, color, start, target in product(boards, COLORS, CELLS, CELLS):
        if board[start[0]][start[1]] != EMPTY or start[0] == 4:
            yield board, color, *start, *target
    for color, (row, column), outside in product(COLORS, CELLS, [-1, 8]):
        for beyond in [(outside, column), (row, outside)]:
            yield boards[0], color, row, column, *beyond
            yield boards[0], color, *beyond, row, column


def _legal_symptom(trial: Trial) -> str | None:
    board, color, r1, c1, r2, c2 = trial.arguments
    if trial.actual:
        reason = _refusal(_board_of(board), color, r1, c1, r2, c2)
        is_pawn = reason is Reason.WRONG_SHAPE and board[r1][c1] in "Pp"
        return SINGLE_STEP if is_pawn and abs(r2 - r1) == 2 and c1 == c2 else LET_THROUGH[reason]
    return "A knight's jump is refused. It needs no clear path." if board[r1][c1] in "Nn" else None


def _move_and_look(function: Function, board: Grid, *indexes: int) -> Any:
    lists = board.lists()
    function(lists, *indexes)
    return grids.as_rows(lists)


def _make_move(board: list[list[str]], r1: int, c1: int, r2: int, c2: int) -> None:
    board[r1][c1], board[r2][c2] = EMPTY, board[r1][c1]


def _move_cases() -> list[Arguments]:
    legal = [case for case in _legal_cases() if _is_legal(*case)]
    return [(board, *indexes) for board, _, *indexes in legal]


def _is_legal(board: Grid, color: Color, *indexes: int) -> bool:
    return _refusal(_board_of(board), color, *indexes) is Reason.OK


def _move_symptom(trial: Trial) -> str | None:
    _, r1, c1, r2, c2 = trial.arguments
    if not grids.is_rows(trial.actual):
        return 'Every square must hold one letter, with "." for an empty one.'
    left, arrived = trial.actual[r1][c1], trial.actual[r2][c2]
    if arrived == left != EMPTY:
        return "The piece is now on both squares. The one it left must be emptied."
    if arrived == left:
        return "The piece has vanished. Copy it to the target first, and then empty the start."
    return None


def _diagnose_move(trials: list[Trial]) -> list[str]:
    def mixed_up(board: Grid, r1: int, c1: int, r2: int, c2: int) -> tuple[str, ...]:
        return tuple(_move_and_look(_make_move, board, c1, r1, c2, r2))

    if all(trial.actual == trial.arguments[0] for trial in trials):
        return ["The board is unchanged. Assign to squares of the board that you were given."]
    if all(trial.actual == mixed_up(*trial.arguments) for trial in trials):
        return [ROW_FIRST]
    return list(by_symptoms(_move_symptom)(trials))


def _script(topic: str, first: str, typed: str) -> Script:
    """After each good move the player presses Enter to go on, and after the last types n."""
    game, answers, shown = Game(rules=SIMPLE, first=first), [first], ["the starting position"]
    replies = [Reply(0, 1, f"Before the first move, say that it is {first}'s turn.", first)]
    for move in typed.split(", "):
        index = len(answers)
        answers.append(move)
        if re.fullmatch(r"\d \d \d \d", move) and game.judge(move):
            game.play(move)
            answers.append("")
            shown.append(f"the position after {move}")
            complaint = f"After {move}, say that it is now {game.turn}'s turn."
            replies.append(Reply(index, index + 2, complaint, game.turn))
        else:
            replies.append(Reply(index, index + 1, f'You refuse "{move}" without saying so.'))
    return Script(topic, [*answers[:-1], "n"], shown, replies=replies[:-1])


def _scripts() -> list[Script]:
    return [
        _script("one move", "white", "6 4 5 4"),
        _script("the colors take turns", "white", "6 4 5 4, 1 3 2 3, 7 5 4 2"),
        _script("Black starts", "black", "0 1 2 2, 7 6 5 5"),
        _script("after a refused move the same player tries again", "white", "6 4 4 4, 6 3 5 3"),
        _script("nobody moves twice", "white", "6 0 5 0, 6 1 5 1, 1 7 2 7"),
        _script("bad moves change nothing", "white", "7 0 5 0, 7 3 6 3, 4 4 3 4, 9 0 8 0, 7 1 5 2"),
        _script("text that is no move", "white", "hello, 6 4, 6 4 five 4, 6 4 5 4"),
    ]


def _boards_shown(script: Script, pages: list[str]) -> list[str]:
    """Each new board that was printed, told as the move that leads to it."""
    lines = [re.sub(r"row|[\s\d|:,'\[\]]", "", line) for line in "\n".join(pages).splitlines()]
    rows = [line for line in lines if re.fullmatch("[.KQRBNPkqrbnp]{8}", line)]
    boards = [tuple(rows[at : at + 8]) for at in range(0, len(rows) - 7, 8)]
    told = [
        "the starting position" if board == _grid_of(Game()) else "another position"
        for board in boards[:1]
    ]
    for before, after in pairwise(boards):
        changed = [(r, c) for r, c in CELLS if before[r][c] != after[r][c]]
        changed.sort(key=lambda cell: after[cell[0]][cell[1]] != EMPTY)
        if len(changed) == 2 and after == tuple(
            _move_and_look(_make_move, Grid(before), *changed[0], *changed[1])
        ):
            told.append("the position after {} {} {} {}".format(*changed[0], *changed[1]))
        elif changed:
            told.append("another position")
    return told


def _diagnose_game(script: Script, shown: list[str]) -> str | None:
    if not shown:
        return (
            'No board was found in what you print. Print 8 lines of 8 letters, with "." for empty.'
        )
    if shown[0] != script.results[0]:
        return (
            "The first board that you print must be the starting position, "
            "with all 8 rows and row 0 at the top."
        )
    game = Game(rules=SIMPLE, first=script.answers[0])
    for told in shown[1:]:
        move = told.removeprefix("the position after ")
        if move == told:
            return None
        if not (verdict := game.judge(move)):
            return f"Your program played {move}, which it should refuse. {verdict.why}"
        game.play(move)
    return None


EXERCISES: list[Exercise] = [
    grids.new_board_exercise(
        "start_board",
        lambda: Game().grid(),
        [
            'list("rnbqkbnr") turns a string into a list of its letters.',
            "Write eight strings, Black's back rank first, and turn each into a list of its own.",
        ],
    ),
    CaseExercise(
        "fits_rule",
        "letter, r1, c1, r2, c2",
        [
            "Each piece's function needs only the change in row and the change in column.",
            "letter.upper() tells the kind. Only the pawn cares whether letter.isupper().",
            "A dict from letters to functions saves a long chain of ifs. Refuse staying put once.",
        ],
        cases=_rule_cases,
        truth=_fits_rule,
        normal=yes_or_no,
        diagnose=_diagnose_fit,
        advice={KeyError: "Black's letters are small ones. Does your dict find those too?"},
        picture=_fit_picture,
    ),
    CaseExercise(
        "is_legal",
        "board, color, r1, c1, r2, c2",
        [
            "Write the five checks in order. Each returns False if it fails.",
            "Test the indexes before you look at the board, or an 8 will raise an IndexError.",
            "Walk the path only after fits_rule has said yes, and never for a knight.",
        ],
        cases=_legal_cases,
        truth=_is_legal,
        normal=yes_or_no,
        invoke=grids.ask_about,
        diagnose=by_symptoms(_legal_symptom),
        advice={
            IndexError: f"Test the indexes before you use them. {ONLY_LINES}",
            Stopped: ONLY_LINES,
            KeyError: 'Refuse an empty start before you look up a rule for ".".',
        },
        context=grids.describe_board,
        picture=grids.move_picture,
    ),
    CaseExercise(
        "make_move",
        "board, r1, c1, r2, c2",
        [
            "Two squares change: the one the piece goes to, and the one it leaves.",
            'Copy the piece first. Then put "." where it was.',
        ],
        cases=_move_cases,
        truth=partial(_move_and_look, _make_move),
        invoke=_move_and_look,
        diagnose=_diagnose_move,
        call_text=lambda *arguments: f"After make_move{arguments}, the board",
        picture=grids.board_picture,
    ),
    DialogueExercise(
        "play_program",
        "",
        [
            "Write helpers first: one prints a board, one turns text into four numbers or None.",
            "In a while True loop, ask for a move. If it is bad, say so and use continue.",
            "After a good move: make it, switch the color, print the board, ask about going on.",
        ],
        scripts=_scripts,
        results_in=_boards_shown,
        result_name="board",
        diagnose=_diagnose_game,
    ),
]
