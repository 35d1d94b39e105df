"""The captures assignment as a panel."""

from collections.abc import Iterable
from dataclasses import replace

from chesskit.assignments.captures import NO_BLACK_PIECES, Setup, SquareInUse, set_up
from chesskit.drawing.diagram import position_diagram
from chesskit.rules.colors import BLACK
from chesskit.rules.invented import with_invented
from chesskit.rules.names import LIST_IT, advising, parse_kind
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.squares import SQUARES, Square, parse_square
from chesskit.widgets.panel import Panel
from chesskit.widgets.scene import Answer, Scene, answer_of
from chesskit.wording import InputError, listing


class CapturePanel(Panel):
    _undoable = ("_setup",)

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup.kinds, drags="edited")
        self._setup = setup
        names, white = [kind.name for kind in setup.kinds], setup.white
        empty = next(s for s in [parse_square("e6"), *SQUARES] if s not in setup.position.board)
        self.white_piece = self._dropdown("White", names, white.name, self._move_white)
        self.white_square = self._square_dropdown("on", white.square, self._move_white)
        self.black_piece = self._dropdown("Black", names, "pawn")
        self.black_square = self._target_dropdown("on", empty, self._put_down)
        buttons = [
            self._button("Add black piece", lambda: self._drag(None, self._asked())),
            self._button("Remove", lambda: self._remove(self._asked())),
            self._button("Remove all", self._clear),
            self._button("Undo", self._undo),
        ]
        self._lay_out(
            [[self.white_piece, self.white_square], [self.black_piece, self.black_square], buttons]
        )

    @property
    def captures(self) -> list[PlacedPiece]:
        """The black pieces that can be captured now."""
        return self._setup.capturable()

    def _asked(self) -> Square:
        return parse_square(self.black_square.value)

    def _move_white(self) -> None:
        self._put_down()
        kind = parse_kind(self.white_piece.value, self._setup.kinds)
        self._setup = self._setup.with_white(kind.at(self.white_square.value))

    def _remove(self, square: Square) -> None:
        self._put_down()
        if square == self._setup.white.square:
            raise InputError("The white piece has to stay on the board; move it instead.")
        self._setup = self._setup.without(square)

    def _clear(self) -> None:
        self._put_down()
        self._setup = replace(self._setup, black=())

    def _after(self, start: Square | None, target: Square) -> Setup:
        """The setup after a piece goes to `target`. With no `start`, it is a new black piece."""
        setup = self._setup
        if start is None:
            kind = parse_kind(self.black_piece.value, setup.kinds)
            return setup.with_black(kind.at(target, BLACK))
        if start == setup.white.square:
            return setup.with_white(setup.white._replace(square=target))
        return setup.without(start).with_black(setup.position.board[start].kind.at(target, BLACK))

    def _click(self, square: Square) -> None:
        if self._held:
            self._drag(self._held, square)
        elif square == self._setup.white.square:
            self._lift(square)
        else:
            self.black_square.value = str(square)
            if square not in self._setup.position.board:
                self._drag(None, square)

    def _drag(self, start: Square | None, target: Square) -> None:
        self._put_down()
        self._setup = self._after(start, target)
        if target != self._setup.white.square:
            self.black_square.value = str(target)

    def _scene(self) -> Scene:
        setup = self._setup
        self.white_piece.value, self.white_square.value = setup.white.name, str(setup.white.square)
        if self._held:
            return self._placing(self._held)
        free = set() if setup.is_full else set(SQUARES).difference(setup.position.board)

        def answer(square: Square) -> Answer | None:
            return self._foretell(None, square) if square in free else _about(setup, square)

        def after_click(square: Square) -> Scene | None:
            if square == setup.white.square:
                return self._placing(square)
            return self._dropped(None, square) if square in free else None

        blamed = [self._error.square] if isinstance(self._error, SquareInUse) else []
        return _scene_of(setup, blamed)._replace(
            target=None if blamed else self._asked(), answer=answer, after_click=after_click
        )

    def _placing(self, start: Square) -> Scene:
        position = self._setup.position
        return Scene(
            position_diagram(position, {"selected": [start]}),
            f"Now choose the square where the {position.board[start]} should stand.",
            answer=lambda target: self._foretell(start, target),
            after_click=lambda target: self._dropped(start, target),
            held=start,
            is_placing=True,
        )

    def _dropped(self, start: Square | None, target: Square) -> Scene:
        try:
            setup = self._after(start, target)
        except SquareInUse as error:
            return _scene_of(self._setup, [error.square])
        asked = self._asked() if target == setup.white.square else target
        return _scene_of(setup, []).with_answer(_about(setup, asked))

    def _foretell(self, start: Square | None, target: Square) -> Answer:
        try:
            setup = self._after(start, target)
        except InputError as error:
            return Answer("", [str(error)], "plain", {})
        if target == setup.white.square:
            taken = listing(setup.capturable()) or "nothing"
            return Answer("", [f"From {target} it could capture: {taken}."], "plain", {})
        verdict, kind = setup.judge(target), setup.position.board[target].kind
        fate = "could be captured." if verdict else f"would be safe. {verdict.why}"
        return Answer("", [f"A {kind} on {target} {fate}"], "yes" if verdict else "no", {})


def _scene_of(setup: Setup, blamed: list[Square]) -> Scene:
    captures = setup.capturable()
    ringed = [black.square for black in captures]
    marks = {"selected": [setup.white.square], "blame": blamed, "reachable": ringed}
    headline = f"{setup.headline()} {', '.join(map(str, captures))}".strip()
    return Scene(
        position_diagram(setup.position, marks),
        headline if setup.black else NO_BLACK_PIECES,
        hint="Click an empty square to add a black piece, or a black piece to ask about it. "
        "Drag a piece to move it, or off the board to remove it.",
        tone="yes" if captures else "plain",
    )


def _about(setup: Setup, square: Square) -> Answer | None:
    for black in setup.black:
        if black.square == square:
            verdict = setup.judge(square)
            why = verdict.why if verdict else f"The {black} is safe. {verdict.why}"
            return answer_of(verdict)._replace(headline="", notes=[why])
    return None


@advising(LIST_IT)
def capture_panel(
    white: str | PlacedPiece = "knight d4",
    black: Iterable[str | PlacedPiece] = (),
    *,
    invented: Kind | Iterable[Kind] = (),
) -> CapturePanel:
    """A panel that rings the black pieces the white one can take, and says why others are safe."""
    setup = set_up(white, black, invented)
    on_board = [piece.kind for piece in setup.position.board.values()]
    return CapturePanel(replace(setup, kinds=with_invented([*setup.kinds, *on_board])))
