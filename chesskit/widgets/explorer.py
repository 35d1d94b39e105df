"""The explorer: one piece, one target, and the verdict."""

from chesskit.assignments.lone_piece import judge_alone, reachable
from chesskit.drawing.diagram import Diagram
from chesskit.rules.colors import COLORS
from chesskit.rules.names import parse_kind
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.squares import Square, parse_square
from chesskit.rules.verdict import Verdict
from chesskit.widgets.panel import Panel
from chesskit.widgets.scene import Scene, answer_of, list_squares


class Explorer(Panel):
    def __init__(self, placed: PlacedPiece, target: Square, kinds: tuple[Kind, ...]) -> None:
        super().__init__(kinds, drags="placed")
        self._kinds = kinds
        names = [kind.name for kind in kinds]
        self.piece = self._dropdown("Piece", names, placed.name, self._put_down)
        self.color = self._dropdown("Color", COLORS, placed.color, self._put_down)
        self.start = self._square_dropdown("Start", placed.square, self._put_down)
        self.target = self._target_dropdown("Target", target, self._put_down)
        self._lay_out([self.piece, self.color, self.start, self.target])

    @property
    def verdict(self) -> Verdict:
        """The verdict on what the dropdowns say now."""
        return judge_alone(self._placed(), parse_square(self.target.value))

    def _placed(self) -> PlacedPiece:
        return parse_kind(self.piece.value, self._kinds).at(self.start.value, self.color.value)

    def _click(self, square: Square) -> None:
        if self._held:
            self._drag(self._held, square)
        elif str(square) == self.start.value:
            self._lift(square)
        else:
            self.target.value = str(square)

    def _drag(self, start: Square, target: Square) -> None:
        self.start.value = str(target)
        self._put_down()

    def _scene(self) -> Scene:
        placed = self._placed()
        lifted = Scene(
            Diagram([placed], marks={"selected": [placed.square]}),
            f"Now click the square where the {placed.name} should start.",
            held=placed.square,
        )
        if self._held:
            return lifted._replace(after_click=lambda s: self._foresee(placed._replace(square=s)))
        standing = self._standing(placed)
        return standing._replace(after_click=lambda s: lifted if s == placed.square else None)

    def _foresee(self, placed: PlacedPiece) -> Scene | None:
        return self._standing(placed)

    def _standing(self, placed: PlacedPiece) -> Scene:
        kind = placed.piece.kind
        squares = reachable(kind, placed.square, placed.color)
        return Scene(
            Diagram([placed], marks={"selected": [placed.square], "reachable": squares}),
            "",
            [list_squares("Reachable", squares)],
            f"Click a square to make it the target. Click or drag the {kind} to move it.",
            target=parse_square(self.target.value),
            answer=lambda target: answer_of(judge_alone(placed, target)),
        )
