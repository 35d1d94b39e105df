"""The three judges. Each finds the mistake in a program's output, in a lesson or a hand-in."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from chesskit.assignments.captures import Setup
from chesskit.assignments.lone_piece import judge_alone, reachable
from chesskit.drawing.diagram import Diagram, comparison_marks, diagram_of, position_diagram
from chesskit.rules.colors import OPPONENT, Color
from chesskit.rules.names import KIND_WORDS
from chesskit.rules.paths import Move
from chesskit.rules.pieces import PlacedPiece
from chesskit.rules.position import Board, Position
from chesskit.rules.reasons import Reason
from chesskit.rules.rule_sets import SIMPLE, first_refusal
from chesskit.rules.squares import Square, parse_square, square_at
from chesskit.rules.verdict import judge
from chesskit.teaching.checker.judge.records import Mistake, Picture
from chesskit.teaching.programs.boards import START_BOARD, Grid, View
from chesskit.teaching.programs.transcript import NAME, NO, Ending, Transcript, lines_of, says
from chesskit.wording import quote

YES = r"\b(can|may|able|valid|legal|possible|allowed|true|yes)\b|success"
NOT_PLAYED, WRONG_BOARD = "move_not_played", "wrong_board"
REFUSAL = r"^[^?]*(illegal|invalid|not (a )?(allowed|legal|valid))"
MISTAKES = {
    Reason.OFF_BOARD: "off_board",
    Reason.WRONG_COLOR: "out_of_turn",
    Reason.SAME_SQUARE: "stays_put",
    Reason.OCCUPIED: "lands_on_piece",
    Reason.BLOCKED: "jumps_over",
    Reason.PAWN_TAKES_STRAIGHT: "pawn_takes_straight",
}

_square = cache(parse_square)


class Puzzle(NamedTuple):
    """A question for `validate`: can each of these pieces reach the target?"""

    pieces: Sequence[PlacedPiece]
    target: Square


@cache
def reach_of(placed: PlacedPiece) -> frozenset[Square]:
    return frozenset(reachable(placed.piece.kind, placed.square, placed.color))


def read_verdicts(question: Puzzle, page: str, yes: str = YES, no: str = NO) -> list[bool | None]:
    """Read the verdict on each piece, or None. A verdict is about the piece last named."""
    kinds = {placed.name: placed.piece.kind for placed in question.pieces} | KIND_WORDS
    longest_first = "|".join(sorted(kinds.keys() - KIND_WORDS.keys(), key=len, reverse=True))
    named = re.compile(rf"\b(?:{longest_first})|{NAME.pattern}", re.I) if longest_first else NAME
    spoken, subject = [], ""
    for line in lines_of(page):
        # If one typed line answered two questions, the second prompt precedes the first verdict.
        line = re.sub(rf"(?i)^.*?[:>?] ?(?=[^:]*({named.pattern}).*\bcan)", "", line)
        line = re.sub(r"(?i)(\bcan\b.*?)(\(\w{2,} |because|since).*", r"\1", line)  # its reason
        subject = line if named.search(line) else subject
        if not line.endswith(("?", ":")) and (says(no, line) or says(yes, line)):
            spoken.append((subject, not says(no, line)))
            subject = ""
    if len(spoken) == len(question.pieces) and not any(subject for subject, _ in spoken):
        return [verdict for _, verdict in spoken]
    verdicts: dict[int, bool] = {}
    rows_of: dict[object, list[int]] = {}
    for index, (piece, square) in enumerate(question.pieces):
        for key in (piece.kind, (piece.kind, square)):
            rows_of.setdefault(key, []).append(index)
    for subject, verdict in spoken:
        if name := named.search(subject):
            kind = kinds[name[0].lower()]
            squares = [*map(_square, re.findall(r"(?i)\b[a-z],? ?\d\d?\b", subject))]
            start = next((s for s in squares if s != question.target), question.target)
            is_placed = start != question.target or len(squares) > 1
            places = rows_of.get((kind, start) if is_placed else kind, [])
            if (place := next((at for at in places if at not in verdicts), None)) is not None:
                verdicts[place] = verdict
    return [verdicts.get(index) for index in range(len(question.pieces))]


def is_right(placed: PlacedPiece, target: Square, verdict: bool | None) -> bool:
    """Staying put or leaving the board may be refused in any words, even ones we can't read."""
    if verdict is None:
        return placed.square == target or not (placed.square.on_board and target.on_board)
    return verdict == (target in reach_of(placed))


def judge_verdicts(
    question: Puzzle, transcript: Transcript, verdicts: Sequence[bool | None]
) -> Mistake | None:
    target = question.target
    for placed, verdict in zip(question.pieces, verdicts, strict=True):
        if is_right(placed, target, verdict):
            continue
        if verdict is None:
            silent = Mistake("no_verdict", f"Your program gives no verdict on the {placed!r}.")
            return transcript.fault or silent
        truth = judge_alone(placed, target)
        marks = {"reachable": reach_of(placed), "extra" if verdict else "missed": [target]}
        return Mistake(
            MISTAKES.get(truth.reason, f"{placed.name}_rule"),
            f"Your program says that the {placed!r} {'can' if verdict else 'can NOT'} move to "
            f"{target}, but it {'can' if truth else 'can NOT'}. {truth.why}",
            (Picture(Diagram([placed], marks=marks)),),
        )
    return transcript.fault


def mentions(words: dict[PlacedPiece, str], page: str, no: str = NO) -> Counter[PlacedPiece]:
    """Count how often each piece is named, skipping denials and the lists under them."""
    counts: Counter[PlacedPiece] = Counter()
    is_denied = False
    for line in re.split(r"\n|(?<=[.;]) | but ", page):
        named = [p for p, word in words.items() if says(rf"(?<!\w){re.escape(word)}(?!\w)", line)]
        if ":" in line or not line.strip():
            is_denied = line.strip().endswith(":") and says(no, line)
        if not is_denied and not says(no, line):
            counts.update(named)
    return counts


def judge_captures(setup: Setup, listed: Collection[PlacedPiece]) -> Mistake | None:
    right = setup.capturable()
    black = next((b for b in setup.black if (b in right) != (b in listed)), None)
    if black is None:
        return None
    truth, white = setup.judge(black.square), setup.white
    if truth:
        sentence = f"The {white!r} can capture the {black}, but your program does not list it."
    else:
        sentence = f"Your program lists the {black}, which the {white!r} can't capture. {truth.why}"
    marks = comparison_marks(white.square, {b.square for b in right}, {b.square for b in listed})
    board = Diagram([white, *setup.black], marks=marks)
    mistake = "misses_capture" if truth else MISTAKES.get(truth.reason, "extra_capture")
    return Mistake(mistake, sentence, (Picture(board),))


class Plan(NamedTuple):
    first: Color
    moves: Sequence[Move | None]  # None is text that is no move
    takes_turns: bool = True  # a program that never passes the turn is tried with one color

    def steps(self) -> Iterator[tuple[Position, Move | None, bool]]:
        """Each move, with the position that it is tried in and whether it is legal."""
        position = Position(START_BOARD, self.first)
        for move in self.moves:
            is_legal = move is not None and not first_refusal(SIMPLE, position, move)
            yield position, move, is_legal
            if move and is_legal:
                position = self.after(position, move)

    def after(self, position: Position, move: Move) -> Position:
        turn = OPPONENT[position.turn] if self.takes_turns else position.turn
        return Position(forced(position.board, move), turn)


def forced(board: Board, move: Move) -> Board:
    """Make a move whatever the rules say. A square off the board wraps, as an index of -1 does."""
    start, target = (square_at((x - 1) % 8 + 1, (y - 1) % 8 + 1) for x, y in move.squares)
    moved = board | {target: board[start]} if start in board else board
    return {square: piece for square, piece in moved.items() if square != start}


def wrong_board(view: View, shown: Grid, right: Board, when: str, step: int = 0) -> Mistake:
    boards = (
        Picture(view.diagram(shown, right), "Your program printed"),
        Picture(position_diagram(Position(right), {}), "It should be"),
    )
    sentence = f"The board that your program prints {when} is wrong."
    return Mistake(WRONG_BOARD, sentence, boards, step)


def judge_moves(plan: Plan, transcript: Transcript, view: View) -> Mistake | None:
    """Find the first move that the program handled wrongly. Each move is one step of the run."""
    last = len(transcript.pages) - 1
    steps = zip(plan.steps(), transcript.pages[1:], strict=False)
    for step, ((position, move, is_legal), page) in enumerate(steps, start=1):
        shown = view.read(page)[-1:]
        is_unchanged = not shown or view.shows(position.board, shown)
        right = forced(position.board, move) if move and is_legal else position.board
        if view.shows(right, shown) if is_legal else is_unchanged:
            continue
        if transcript.trouble and step == last and is_unchanged:
            break
        if move is None:
            return wrong_board(view, shown[0], right, "after text that is no move", step)
        truth, told = judge(SIMPLE, position, move), f"{move.start} to {move.target}"
        boards = (Picture(diagram_of(truth), "By the rules"),)
        if is_unchanged:
            sentence = f"{told} is legal, but your program prints no board with that move made."
            return Mistake(NOT_PLAYED, f"{sentence} {truth.why}", boards, step)
        if not view.shows(forced(position.board, move), shown):
            return wrong_board(view, shown[0], right, f"after {told}", step)
        if refusal := next((line for line in lines_of(page) if says(REFUSAL, line)), None):
            sentence = f"Your program prints {quote(refusal)}, yet its board shows {told} made."
            return Mistake("plays_refused_move", sentence, step=step)
        mistake = MISTAKES.get(truth.reason) or f"{position.board[move.start].kind}_rule"
        sentence = f"Your program plays {told}, which it should refuse. {truth.why}"
        if truth.reason is Reason.OFF_BOARD:  # it counts rows and columns in its own way
            sentence = "Your program accepts a move with a row or a column that is off the board."
        return Mistake(mistake, sentence, boards, step)
    if transcript.ending is Ending.ENDED and last < len(plan.moves):
        return Mistake("ends_early", "Your program ends in the middle of the game.", step=last)
    return transcript.fault
