"""The captures assignment as a panel."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from chesskit.assignments.captures import NO_BLACK_PIECES, Setup, SquareInUse, set_up
from chesskit.drawing.diagram import position_diagram
from chesskit.rules.colors import BLACK
from chesskit.rules.invented import with_invented
from chesskit.rules.names import LIST_IT, advising, parse_kind
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.squares import Square, parse_square
from chesskit.widgets.panel import SQUARE_NAMES, Panel
from chesskit.widgets.scene import Answer, Scene, answer_of


class CapturePanel(Panel):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup.kinds)
        self._setup = setup
        self._blamed: list[Square] = []
        names, white = [kind.name for kind in setup.kinds], setup.white
        empty = next(name for name in ["e6", *SQUARE_NAMES] if not self._is_taken(name))
        self.white_piece = self._dropdown("White", names, white.name, self._move_white)
        self.white_square = self._square_dropdown("on", white.square, self._move_white)
        self.black_piece = self._dropdown("Black", names, "pawn")
        self.black_square = self._target_dropdown("on", parse_square(empty), self._put_down)
        buttons = [
            self._button("Add black piece", self._add),
            self._button("Remove", self._remove),
            self._button("Remove all", self._clear),
        ]
        self._lay_out(
            [[self.white_piece, self.white_square], [self.black_piece, self.black_square], buttons]
        )

    @property
    def captures(self) -> list[PlacedPiece]:
        """The black pieces that can be captured now."""
        return self._setup.capturable()

    def _is_taken(self, name: str) -> bool:
        return parse_square(name) in self._setup.position.board

    def _handle(self, action: Callable[[], object]) -> None:
        def blaming() -> None:
            self._blamed = []
            try:
                action()
            except SquareInUse as error:
                self._blamed = [error.square]
                raise

        super()._handle(blaming)

    def _move_white(self) -> None:
        self._in_hand = False
        kind = parse_kind(self.white_piece.value, self._setup.kinds)
        try:
            self._setup = self._setup.with_white(kind.at(self.white_square.value))
        finally:
            self.white_square.value = str(self._setup.white.square)

    def _add(self) -> None:
        kind = parse_kind(self.black_piece.value, self._setup.kinds)
        self._setup = self._setup.with_black(kind.at(self.black_square.value, BLACK))

    def _remove(self) -> None:
        self._setup = self._setup.without(parse_square(self.black_square.value))

    def _clear(self) -> None:
        self._setup = replace(self._setup, black=())

    def _click(self, square: Square) -> None:
        if self._in_hand:
            self.white_square.value = str(square)
            self._move_white()
        elif square == self._setup.white.square:
            self._in_hand = True
        else:
            self.black_square.value = str(square)
            if not self._is_taken(str(square)):
                self._add()

    def _drag(self, start: Square, target: Square) -> None:
        self._in_hand = start == self._setup.white.square
        if self._in_hand:
            self._click(target)
        else:
            kind = self._setup.position.board[start].kind
            self._setup = self._setup.without(start).with_black(kind.at(target, BLACK))
            self.black_square.value = str(target)

    def _scene(self) -> Scene:
        setup, kind = self._setup, parse_kind(self.black_piece.value, self._setup.kinds)
        white, board = setup.white, setup.position.board
        marks = {"selected": [white.square], "blame": self._blamed}
        lifted = Scene(
            position_diagram(setup.position, marks),
            f"Now click the square where the white {white.name} should stand.",
            held=white.square,
        )
        if self._in_hand:
            return lifted

        def answer(square: Square) -> Answer | None:
            if square in board or setup.is_full:
                return _about(setup, square)
            verdict = setup.with_black(kind.at(square, BLACK)).judge(square)
            fate = "could be captured." if verdict else f"would be safe. {verdict.why}"
            return Answer("", [f"A {kind} on {square} {fate}"], "yes" if verdict else "no", {})

        def after_click(square: Square) -> Scene | None:
            if square in board or setup.is_full:
                return lifted if square == white.square else None
            larger = setup.with_black(kind.at(square, BLACK))
            return _scene_of(larger, []).with_answer(_about(larger, square))

        return _scene_of(setup, self._blamed)._replace(
            target=None if self._blamed else parse_square(self.black_square.value),
            answer=answer,
            after_click=after_click,
        )


def _scene_of(setup: Setup, blamed: list[Square]) -> Scene:
    captures = setup.capturable()
    ringed = [black.square for black in captures]
    marks = {"selected": [setup.white.square], "blame": blamed, "reachable": ringed}
    headline = f"{setup.headline()} {', '.join(map(str, captures))}".strip()
    return Scene(
        position_diagram(setup.position, marks),
        headline if setup.black else NO_BLACK_PIECES,
        hint="Click an empty square to add a black piece, or a black piece to ask about it. "
        "Drag any piece to move it.",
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
