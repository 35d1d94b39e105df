"""The explorer, with a learner's rule asked about every target beside the true one."""

from chesskit.assignments.lone_piece import judge_alone, reachable
from chesskit.drawing.diagram import Diagram, comparison_marks
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.squares import Square
from chesskit.teaching.chess_feedback.learners_rule import Rule
from chesskit.widgets.explorer import Explorer
from chesskit.widgets.scene import Answer, Scene, answer_of, list_differences


class CompareExplorer(Explorer):
    def __init__(
        self, placed: PlacedPiece, target: Square, kinds: tuple[Kind, ...], rule: Rule
    ) -> None:
        self._rule = rule
        super().__init__(placed, target, kinds)

    def _lifting(self, lifted: Scene, placed: PlacedPiece) -> Scene:
        return lifted  # the rule is asked only about the start that is chosen

    def _standing(self, placed: PlacedPiece) -> Scene:
        scene, allowed = super()._standing(placed), self._rule.squares_for(placed)
        if isinstance(allowed, str):
            return scene._replace(faults=[allowed])

        def answer(target: Square) -> Answer:
            says = f"For {target}, your function says {target in allowed}."
            return answer_of(judge_alone(placed, target), says)._replace(marks={"last": [target]})

        right = reachable(placed.piece.kind, placed.square, placed.color)
        faults = list_differences(right, allowed)
        agreement = f"From {placed.square} it agrees with the true rule on every square."
        return scene._replace(
            diagram=Diagram([placed], marks=comparison_marks(placed.square, right, allowed)),
            notes=[*scene.notes, "" if faults else agreement],
            answer=answer,
            faults=faults,
        )
