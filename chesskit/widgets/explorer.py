"""The explorer: one piece, one target, and the verdict."""

from collections.abc import Callable, Iterable

from chesskit.assignments.lone_piece import can_move, reachable
from chesskit.drawing.diagram import Diagram, comparison_marks, diagram_of
from chesskit.rules.colors import COLORS, WHITE
from chesskit.rules.invented import with_invented
from chesskit.rules.names import parse_kind
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.squares import Square, SquareLike, parse_board_square, parse_square
from chesskit.rules.verdict import Verdict
from chesskit.widgets.board import Scene
from chesskit.widgets.panel import SQUARE_NAMES, Panel, list_squares, verdict_scene


class Explorer(Panel):
    def __init__(
        self,
        placed: PlacedPiece,
        target: Square,
        kinds: tuple[Kind, ...],
        compare: Callable[..., object] | None,
    ) -> None:
        super().__init__(kinds)
        self._kinds, self._compare = kinds, compare
        self._lifted = False
        names = [kind.name for kind in kinds]
        self.piece = self._dropdown("Piece", names, placed.name, self._put_down)
        self.color = self._dropdown("Color", COLORS, placed.color, self._put_down)
        self.start = self._dropdown("Start", SQUARE_NAMES, str(placed.square), self._put_down)
        self.target = self._dropdown("Target", SQUARE_NAMES, str(target), self._put_down)
        self._lay_out([self.piece, self.color, self.start, self.target])

    @property
    def verdict(self) -> Verdict:
        """The verdict on what the dropdowns say now."""
        kind = parse_kind(self.piece.value, self._kinds)
        return can_move(kind, self.start.value, self.target.value, self.color.value)

    def _put_down(self) -> None:
        self._lifted = False

    def _click(self, square: Square) -> None:
        if self._lifted:
            self.start.value = str(square)
            self._put_down()
        elif str(square) == self.start.value:
            self._lifted = True
        else:
            self.target.value = str(square)

    def _drag(self, start: Square, target: Square) -> None:
        self._lifted = True
        self._click(target)

    def _scene(self) -> Scene:
        kind = parse_kind(self.piece.value, self._kinds)
        placed = kind.at(self.start.value, self.color.value)
        if self._lifted:
            diagram = Diagram([placed], marks={"selected": [placed.square]})
            return Scene(diagram, f"Now click the square where the {kind} should start.")
        verdict = self.verdict
        squares = reachable(kind, placed.square, placed.color)
        hint = f"Click a square to make it the target. Click or drag the {kind} to move it."
        scene = Scene(diagram_of(verdict), "", [list_squares("Reachable", squares)], hint)
        if self._compare is not None:
            scene = self._compared(scene, self._compare, placed, squares)
        return verdict_scene(scene, verdict)

    def _compared(
        self, scene: Scene, rule: Callable[..., object], placed: PlacedPiece, right: set[Square]
    ) -> Scene:
        from chesskit.checking.ask import squares_allowed_by  # most explorers do without

        allowed = squares_allowed_by(rule, placed)
        if isinstance(allowed, str):
            return scene._replace(notes=[*scene.notes, allowed])
        target, extra, missed = parse_square(self.target.value), allowed - right, right - allowed
        notes = [*scene.notes, f"For {target}, your function says {target in allowed}."]
        if extra:
            notes.append(list_squares("Wrongly allowed, marked with a cross", extra))
        if missed:
            notes.append(list_squares("Missed, marked with a question mark", missed))
        if not extra and not missed:
            notes.append(f"From {placed.square} it agrees with the true rule on every square.")
        marks = comparison_marks(placed.square, right, allowed) | {"last": {target}}
        diagram = Diagram([placed], marks=marks)
        return scene._replace(diagram=diagram, notes=notes)


def explorer(
    piece: str | Kind = "queen",
    start: SquareLike = "d1",
    target: SquareLike = "h5",
    color: str = WHITE,
    *,
    invented: Kind | Iterable[Kind] = (),
    compare: Callable[..., object] | None = None,
) -> Explorer:
    """A panel that judges one move as you change its piece, color, start and target.

    `invented` adds your own pieces to the dropdown. `compare` is your own function
    rule(x1, y1, x2, y2), whose answers are shown beside the true rule's.
    """
    known = with_invented(invented)
    kind = parse_kind(piece, known)
    kinds = with_invented([*known, kind])
    placed = kind.at(parse_board_square(start), color)
    return Explorer(placed, parse_board_square(target), kinds, compare)
