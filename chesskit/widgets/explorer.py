"""The explorer: one piece, one target, and the verdict."""

from chesskit.assignments.lone_piece import can_move, judge_alone, reachable
from chesskit.drawing.diagram import Diagram
from chesskit.rules.colors import COLORS
from chesskit.rules.names import parse_kind
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.squares import Square, parse_square
from chesskit.rules.verdict import Verdict
from chesskit.widgets.panel import Panel
from chesskit.widgets.scene import Scene, answer_of, list_squares


class Explorer(Panel):
    _drags = "placed"

    def __init__(self, placed: PlacedPiece, target: Square, kinds: tuple[Kind, ...]) -> None:
        super().__init__(kinds)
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
        kind = parse_kind(self.piece.value, self._kinds)
        return can_move(kind, self.start.value, self.target.value, self.color.value)

    def _click(self, square: Square) -> None:
        if self._in_hand:
            self.start.value = str(square)
            self._put_down()
        elif str(square) == self.start.value:
            self._in_hand = True
        else:
            self.target.value = str(square)

    def _lift(self, square: Square) -> None:
        self._in_hand = True

    def _drag(self, start: Square, target: Square) -> None:
        self._in_hand = True
        self._click(target)

    def _scene(self) -> Scene:
        kind = parse_kind(self.piece.value, self._kinds)
        placed = kind.at(self.start.value, self.color.value)
        lifted = Scene(
            Diagram([placed], marks={"selected": [placed.square]}),
            f"Now click the square where the {kind} should start.",
            held=placed.square,
        )
        if not self._in_hand:
            return self._standing(placed)._replace(
                after_click=lambda square: lifted if square == placed.square else None
            )
        return self._lifting(lifted, placed)

    def _lifting(self, lifted: Scene, placed: PlacedPiece) -> Scene:
        return lifted._replace(after_click=lambda s: self._standing(placed._replace(square=s)))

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
