"""The explorer and the game panel, with a learner's rule shown beside the true rules."""

from copy import copy

import ipywidgets as widgets

from chesskit.assignments.lone_piece import judge_alone, reachable
from chesskit.drawing.diagram import comparison_marks, with_marks
from chesskit.rules.game import Game, play_anyway, view_of
from chesskit.rules.game_view import GameView
from chesskit.rules.paths import Move
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.position import has_own_piece
from chesskit.rules.reasons import name_pieces
from chesskit.rules.squares import SIZE, SQUARES, Square, indexes_of
from chesskit.teaching.checker.run.runner import Function
from chesskit.teaching.chess_feedback.learners_rule import Rule, code_view
from chesskit.teaching.workspace.folder import course_at
from chesskit.widgets.explorer import Explorer
from chesskit.widgets.game_panel import GamePanel
from chesskit.widgets.panel import square_in
from chesskit.widgets.scene import Answer, Scene, answer_of, list_marked
from chesskit.wording import plural

PARAMETERS = "board", "color", "r1", "c1", "r2", "c2"
MOST_NAMED = 4
AROUND = [Square(file, rank) for file in range(SIZE + 2) for rank in range(SIZE + 2)]
OFF_BOARD = [square for square in AROUND if not square.on_board]


class CompareExplorer(Explorer):
    def __init__(
        self, placed: PlacedPiece, target: Square, kinds: tuple[Kind, ...], rule: Function
    ) -> None:
        self._rule = Rule(rule, course_at())
        super().__init__(placed, target, kinds)

    def _foresee(self, placed: PlacedPiece) -> None:
        """The rule is asked only about the start that is chosen, so nothing is sent ahead."""

    def _standing(self, placed: PlacedPiece) -> Scene:
        scene, allowed = super()._standing(placed), self._rule.squares_for(placed)
        if isinstance(allowed, str):
            return scene._replace(faults=[allowed])

        def answer(target: Square) -> Answer:
            says = f"For {target}, your function says {target in allowed}."
            return answer_of(judge_alone(placed, target), says)._replace(marks={"last": [target]})

        right = reachable(placed.piece.kind, placed.square, placed.color)
        scene = _compared(scene, placed.square, right, allowed)
        agreement = f"From {placed.square} it agrees with the true rule on every square."
        notes = scene.notes if scene.faults else [*scene.notes, agreement]
        return scene._replace(notes=notes, answer=answer)


class CompareGame(GamePanel):
    def __init__(self, game: Game, rule: Function) -> None:
        self._rule = Rule(rule, course_at())
        self._surveyed: object = None
        # For each piece, the squares that the rule allows and those that are right.
        self._allowed: dict[Square, set[Square]] = {}
        self._right: dict[Square, set[Square]] = {}
        self._trouble = self._off_board = ""
        self._code = widgets.HTML(_dom_classes=["chesskit-code"])
        super().__init__(game, below=[self._code])

    def _survey(self, view: GameView) -> None:
        """Ask about every piece and every target, once for each position."""
        if self._surveyed == (view.position, view.rules, view.outcome):
            return
        self._surveyed = view.position, view.rules, view.outcome
        self._allowed, self._right, self._trouble = {}, {}, ""
        starts = [] if view.outcome else sorted(view.position.board)
        grid = self.game.grid()
        calls = [_call(grid, view, Move(start, target)) for start in starts for target in SQUARES]
        answers = self._rule.ask(PARAMETERS, calls)
        if isinstance(answers, str):
            self._trouble = answers
            return
        moves, said = self.game.legal_moves(), iter(answers)
        for start in starts:
            self._allowed[start] = {target for target in SQUARES if next(said)}
            self._right[start] = {Square(*move.target) for move in moves if move.start == start}
        self._off_board = self._survey_off_board(view, grid, starts)

    def _survey_off_board(self, view: GameView, grid: list[list[str]], starts: list[Square]) -> str:
        """No click can ask about such a move, so a fault with one is told in words."""
        own = [start for start in starts if has_own_piece(view.position, start)]
        calls = [_call(grid, view, Move(start, target)) for start in own for target in OFF_BOARD]
        answers = self._rule.ask(PARAMETERS, calls)
        if isinstance(answers, str):
            return f"Your function goes wrong on a move off the board. {answers}"
        if not any(answers):
            return ""
        call = self._rule.call_of(PARAMETERS, calls[answers.index(True)])
        return f"Your function lets a piece leave the board: {call} gives True."

    def _disputed(self, start: Square | None) -> set[Square]:
        return self._allowed[start] ^ self._right[start] if start in self._allowed else set()

    def _picks(self, view: GameView, square: Square) -> bool:
        return square not in self._disputed(square_in(self.start)) and super()._picks(view, square)

    def _plays_at_once(self, move: Move) -> bool:
        self._survey(view_of(self.game))
        return move.target not in self._disputed(move.start) and super()._plays_at_once(move)

    def _play(self, promotion: str = "") -> None:
        self._survey(view_of(self.game))
        start, target = square_in(self.start), square_in(self.target)
        if start and target and target in self._disputed(start) and target in self._allowed[start]:
            play_anyway(self.game, Move(start, target))
            self._played()
        else:
            super()._play(promotion)

    def _scene(self) -> Scene:
        view = view_of(self.game)
        self._survey(view)
        self._code.value = "" if self._rule.why_stopped else self._code_view(view)
        return super()._scene()

    def _code_view(self, view: GameView) -> str:
        """The learner's code on the chosen move, or else on the one that was just played."""
        start, target, game = square_in(self.start), square_in(self.target), copy(self.game)
        if start and target:
            move = Move(start, target)
        elif view.last_move and not view.outcome:
            move = view.last_move
            game.undo()
        else:
            return ""
        name = f"{move.start} to {move.target}"
        code = code_view(self._rule.function, _call(game.grid(), view_of(game), move), name)
        return code and f"<p><strong>How your code decides {name}</strong></p>{code}"

    def _holding(self, scene: Scene, view: GameView, start: Square | None) -> Scene:
        scene = super()._holding(scene, view, start)
        if self._allowed and start is None:
            return self._overview(scene, view)
        if start not in self._allowed:
            return scene._replace(faults=[self._trouble])
        scene = _compared(scene, start, self._right[start], self._allowed[start])
        agreement = f"From {start}, your function agrees with the true rules on every square."
        return scene if scene.faults else scene._replace(notes=[agreement, *scene.notes])

    def _overview(self, scene: Scene, view: GameView) -> Scene:
        asked = plural(len(self._allowed) * len(SQUARES), "move")
        starts = [start for start in self._allowed if self._disputed(start)]
        if not starts:
            agreement = f"Your function agrees with the true rules on all {asked} asked here."
            notes = ["" if self._off_board else agreement, *scene.notes]
            return scene._replace(notes=notes, faults=[self._off_board])
        wrong = sum(len(self._disputed(start)) for start in starts)
        few = len(starts) <= MOST_NAMED
        which = name_pieces(view.position.board, starts) if few else plural(len(starts), "piece")
        note = (
            f"Your function is wrong about {wrong:,} of the {asked} asked here: "
            f"moves of {which}, marked with a warning sign. Click one to see where."
        )
        diagram = with_marks(scene.diagram, {"blame": starts})
        return scene._replace(diagram=diagram, faults=[note, self._off_board])

    def _answer(self, view: GameView, move: Move) -> Answer:
        answer = super()._answer(view, move)
        if move.start not in self._allowed:
            return answer
        why, *rest = answer.notes
        says = f"Your function says {move.target in self._allowed[move.start]}"
        if move.target not in self._disputed(move.start):
            return answer._replace(notes=[f"{why} {says}, and is right.", *rest])
        if move.target in self._allowed[move.start]:
            rest = ["Press Move to play it anyway."]
        return Answer(
            f"Your function is wrong about {move.start} to {move.target}.",
            [f"{says}, but the true rules say {answer.tone == 'yes'}. {why}", *rest],
            "no",
            {"last": [move.target], "blame": answer.marks.get("blame", [])},
        )


def _compared(scene: Scene, start: Square, right: set[Square], allowed: set[Square]) -> Scene:
    """The scene with the squares that a rule gets wrong marked, and listed as its faults."""
    faults = list_marked("Wrongly allowed", "extra", allowed - right)
    faults += list_marked("Missed", "missed", right - allowed)
    diagram = with_marks(scene.diagram, comparison_marks(start, right, allowed))
    return scene._replace(diagram=diagram, faults=faults)


def _call(grid: list[list[str]], view: GameView, move: Move) -> tuple[object, ...]:
    """Each call gets a board of its own, since the function may change it."""
    board = [row.copy() for row in grid]
    return board, view.position.turn, *indexes_of(move.start), *indexes_of(move.target)
