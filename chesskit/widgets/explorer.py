"""The explorer: one piece, one target, and the verdict."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from chesskit.assignments.lone_piece import can_move, judge_alone, reachable
from chesskit.drawing.diagram import Diagram, comparison_marks
from chesskit.rules.colors import COLORS, WHITE
from chesskit.rules.invented import with_invented
from chesskit.rules.names import LIST_IT, advising, parse_kind
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.squares import Square, SquareLike, parse_board_square, parse_square
from chesskit.rules.verdict import Verdict
from chesskit.widgets.panel import Panel
from chesskit.widgets.scene import Answer, Scene, answer_of, list_differences, list_squares

if TYPE_CHECKING:
    from chesskit.checking.ask import Rule


class Explorer(Panel):
    _drags = "placed"

    def __init__(
        self, placed: PlacedPiece, target: Square, kinds: tuple[Kind, ...], rule: "Rule | None"
    ) -> None:
        super().__init__(kinds)
        self._kinds, self._rule = kinds, rule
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
        if self._rule:
            return lifted  # a learner's rule is asked only about the start that is chosen
        return lifted._replace(after_click=lambda s: self._standing(placed._replace(square=s)))

    def _standing(self, placed: PlacedPiece) -> Scene:
        kind = placed.piece.kind
        squares = reachable(kind, placed.square, placed.color)
        scene = Scene(
            Diagram([placed], marks={"selected": [placed.square], "reachable": squares}),
            "",
            [list_squares("Reachable", squares)],
            f"Click a square to make it the target. Click or drag the {kind} to move it.",
            target=parse_square(self.target.value),
            answer=lambda target: answer_of(judge_alone(placed, target)),
        )
        if self._rule is None:
            return scene
        allowed = self._rule.squares_for(placed)
        if isinstance(allowed, str):
            return scene._replace(notes=[*scene.notes, allowed])

        def answer(target: Square) -> Answer:
            says = f"For {target}, your function says {target in allowed}."
            return answer_of(judge_alone(placed, target), says)._replace(marks={"last": [target]})

        agreement = f"From {placed.square} it agrees with the true rule on every square."
        return scene._replace(
            diagram=Diagram([placed], marks=comparison_marks(placed.square, squares, allowed)),
            notes=[*scene.notes, *(list_differences(squares, allowed) or [agreement])],
            answer=answer,
        )


@advising(LIST_IT)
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
    if compare is None:
        return Explorer(placed, parse_board_square(target), kinds, None)
    from chesskit.checking.ask import Rule  # it loads the checker
    from chesskit.exercises.catalogue import CATALOGUE

    return Explorer(placed, parse_board_square(target), kinds, Rule(compare, CATALOGUE))
