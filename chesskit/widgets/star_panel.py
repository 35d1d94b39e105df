"""Collect the stars in par."""

from collections.abc import Iterable

from chesskit.assignments.lone_piece import judge_alone, reachable
from chesskit.assignments.stars import par
from chesskit.drawing.diagram import Diagram, verdict_marks
from chesskit.rules.errors import InputError, plural, quote
from chesskit.rules.invented import with_invented
from chesskit.rules.names import parse_kind
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.squares import Square, SquareLike, parse_board_square
from chesskit.rules.verdict import Verdict
from chesskit.widgets.board import Scene
from chesskit.widgets.panel import Panel, verdict_scene


class StarPanel(Panel):
    def __init__(self, placed: PlacedPiece, stars: set[Square]) -> None:
        self._par = par(placed, stars)
        super().__init__(with_invented(placed.piece.kind))
        self._piece, self._stars = placed.piece, stars
        self._route = [placed.square]
        self._refused: Verdict | None = None
        undo = self._button("Undo", lambda: self._go_back(to=len(self._route) - 1))
        self._lay_out([[undo, self._button("Start again", lambda: self._go_back(to=1))]])

    def _go_back(self, to: int) -> None:
        self._route, self._refused = self._route[: max(1, to)], None

    def _click(self, square: Square) -> None:
        verdict = judge_alone(PlacedPiece(self._piece, self._route[-1]), square)
        if self._stars.difference(self._route):
            self._refused = None if verdict else verdict
            self._route += [square] if verdict else []

    def _scene(self) -> Scene:
        here, moves = self._route[-1], len(self._route) - 1
        left = self._stars.difference(self._route)
        marks: dict[str, Iterable[Square]] = {"star": left, "last": self._route, "selected": [here]}
        if left:
            marks["reachable"] = reachable(self._piece.kind, here)
            headline = (
                f"{plural(len(left), 'star')} to collect. Par is {plural(self._par, 'move')}."
            )
        elif moves == self._par:
            headline = f"All stars in {plural(moves, 'move')}. That is par!"
        else:
            headline = f"All stars in {plural(moves, 'move')}. Par is {self._par}: try again?"
        if self._refused is not None:
            marks |= verdict_marks(self._refused)
        scene = Scene(
            Diagram([PlacedPiece(self._piece, here)], marks=marks),
            headline,
            [f"{plural(moves, 'move')} so far: {' '.join(map(str, self._route))}"],
            "Click a marked square to move there." if left else "",
            "yes" if not left and moves == self._par else "plain",
        )
        return scene if self._refused is None else verdict_scene(scene, self._refused)


def star_panel(piece: str | Kind, start: SquareLike, stars: Iterable[SquareLike]) -> StarPanel:
    """A puzzle: land on every star in as few moves as can be."""
    if isinstance(stars, str) or not isinstance(stars, Iterable):
        raise InputError(f'{quote(stars)} is not a list of squares, such as ["c3", "e5"].')
    placed = parse_kind(piece).at(parse_board_square(start))
    return StarPanel(placed, set(map(parse_board_square, stars)))
