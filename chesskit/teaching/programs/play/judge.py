"""The judge of `play`: a game of Simple Chess. A changed board shows that a move was accepted."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chesskit.drawing.diagram import diagram_of, position_diagram
from chesskit.rules.colors import OPPONENT, Color
from chesskit.rules.paths import Move
from chesskit.rules.position import Board, Position
from chesskit.rules.reasons import Reason
from chesskit.rules.rule_sets import SIMPLE, first_refusal
from chesskit.rules.squares import square_at
from chesskit.rules.verdict import judge
from chesskit.teaching.checker.judge.records import Mistake, Picture
from chesskit.teaching.programs.play.boards import START_BOARD, Grid, View
from chesskit.teaching.programs.process.transcript import Ending, Transcript, lines_of
from chesskit.teaching.programs.reading import says, trouble_in
from chesskit.wording import quote

NOT_PLAYED, WRONG_BOARD, ENDS_EARLY = "move_not_played", "wrong_board", "ends_early"
REFUSAL = r"^[^?]*(illegal|invalid|not (a )?(allowed|legal|valid))"
MISTAKES = {
    Reason.OFF_BOARD: "off_board",
    Reason.WRONG_COLOR: "out_of_turn",
    Reason.SAME_SQUARE: "stays_put",
    Reason.OCCUPIED: "lands_on_piece",
    Reason.BLOCKED: "jumps_over",
}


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
    trouble, last = trouble_in(transcript), len(transcript.pages) - 1
    steps = zip(plan.steps(), transcript.pages[1:], strict=False)
    for step, ((position, move, is_legal), page) in enumerate(steps, start=1):
        shown = view.read(page)[-1:]
        is_unchanged = not shown or view.shows(position.board, shown)
        right = forced(position.board, move) if move and is_legal else position.board
        if view.shows(right, shown) if is_legal else is_unchanged:
            continue
        if trouble and step == last and is_unchanged:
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
        return Mistake(ENDS_EARLY, "Your program ends in the middle of the game.", step=last)
    return trouble
