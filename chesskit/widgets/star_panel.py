"""Collect the stars in par."""

from collections.abc import Iterable

from chesskit.assignments.lone_piece import judge_alone, par, place, reachable
from chesskit.drawing.diagram import Diagram
from chesskit.rules.invented import with_invented
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.squares import Square, SquareLike, parse_board_square
from chesskit.widgets.panel import Panel
from chesskit.widgets.scene import Answer, Scene, answer_of
from chesskit.wording import InputError, plural, quote


class StarPanel(Panel):
    _undoable = ("_route",)

    def __init__(self, placed: PlacedPiece, stars: set[Square]) -> None:
        self._par = par(placed, stars)
        super().__init__(with_invented(placed.piece.kind))
        self._piece, self._stars = placed.piece, stars
        self._route = [placed.square]
        self._refused: Square | None = None
        undo = self._button("Undo", self._undo)
        self._lay_out([[undo, self._button("Start again", self._clear)]])

    def _clear(self) -> None:
        self._route, self._refused = self._route[:1], None

    def _put_down(self) -> None:
        self._refused = None

    def _click(self, square: Square) -> None:
        self._refused = None
        if square != self._route[-1] and self._stars.difference(self._route):
            if judge_alone(PlacedPiece(self._piece, self._route[-1]), square):
                self._route = [*self._route, square]
            else:
                self._refused = square

    def _scene(self) -> Scene:
        scene, placed = self._scene_after(self._route), PlacedPiece(self._piece, self._route[-1])
        if not self._stars.difference(self._route):
            return scene

        def answer(square: Square) -> Answer | None:
            is_move = square != placed.square
            return answer_of(judge_alone(placed, square), scene.headline) if is_move else None

        def after_click(square: Square) -> Scene | None:
            is_allowed = judge_alone(placed, square)
            return self._scene_after([*self._route, square]) if is_allowed else None

        return scene._replace(target=self._refused, answer=answer, after_click=after_click)

    def _scene_after(self, route: list[Square]) -> Scene:
        here, left = route[-1], self._stars.difference(route)
        moves, best = len(route) - 1, self._par
        marks: dict[str, Iterable[Square]] = {"star": left, "last": route, "selected": [here]}
        if left:
            marks["reachable"] = reachable(self._piece.kind, here)
            headline = f"{plural(len(left), 'star')} to collect. Par is {plural(best, 'move')}."
        else:
            ending = "That is par!" if moves == best else f"Par is {best}: try again?"
            headline = f"All stars in {plural(moves, 'move')}. {ending}"
        return Scene(
            Diagram([PlacedPiece(self._piece, here)], marks=marks),
            headline,
            [f"{plural(moves, 'move')} so far: {' '.join(map(str, route))}"],
            "Click a marked square to move there." if left else "",
            "yes" if not left and moves == best else "plain",
        )


def star_panel(piece: str | Kind, start: SquareLike, stars: Iterable[SquareLike]) -> StarPanel:
    """A puzzle: land on every star in as few moves as can be."""
    if isinstance(stars, str) or not isinstance(stars, Iterable):
        raise InputError(f'{quote(stars)} is not a list of squares, such as ["c3", "e5"].')
    placed = place(piece, parse_board_square(start))
    return StarPanel(placed, set(map(parse_board_square, stars)))
