"""The captures assignment as a panel."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from chesskit.assignments.captures import NO_BLACK_PIECES, Setup, SquareInUse, set_up
from chesskit.drawing.diagram import position_diagram, verdict_marks
from chesskit.rules.colors import BLACK
from chesskit.rules.invented import with_invented
from chesskit.rules.names import parse_kind
from chesskit.rules.pieces import Kind, PlacedPiece
from chesskit.rules.squares import Square, parse_square
from chesskit.widgets.board import Scene
from chesskit.widgets.panel import SQUARE_NAMES, Panel


class CapturePanel(Panel):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup.kinds)
        self._setup = setup
        self._lifted = False
        self._blamed: list[Square] = []
        names, white = [kind.name for kind in setup.kinds], setup.white
        empty = next(name for name in ["e6", *SQUARE_NAMES] if not self._is_taken(name))
        self.white_piece = self._dropdown("White", names, white.name, self._move_white)
        self.white_square = self._dropdown("on", SQUARE_NAMES, str(white.square), self._move_white)
        self.black_piece = self._dropdown("Black", names, "pawn")
        self.black_square = self._dropdown("on", SQUARE_NAMES, empty, self._pick)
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
        self._lifted = False
        kind = parse_kind(self.white_piece.value, self._setup.kinds)
        try:
            self._setup = self._setup.with_white(kind.at(self.white_square.value))
        finally:
            self.white_square.value = str(self._setup.white.square)

    def _pick(self) -> None:
        self._lifted = False

    def _add(self) -> None:
        kind = parse_kind(self.black_piece.value, self._setup.kinds)
        self._setup = self._setup.with_black(kind.at(self.black_square.value, BLACK))

    def _remove(self) -> None:
        self._setup = self._setup.without(parse_square(self.black_square.value))

    def _clear(self) -> None:
        self._setup = replace(self._setup, black=())

    def _click(self, square: Square) -> None:
        if self._lifted:
            self.white_square.value = str(square)
            self._move_white()
        elif square == self._setup.white.square:
            self._lifted = True
        else:
            self.black_square.value = str(square)
            if not self._is_taken(str(square)):
                self._add()

    def _drag(self, start: Square, target: Square) -> None:
        self._lifted = start == self._setup.white.square
        if self._lifted:
            self._click(target)
        else:
            kind = self._setup.position.board[start].kind
            self._setup = self._setup.without(start).with_black(kind.at(target, BLACK))
            self.black_square.value = str(target)

    def _scene(self) -> Scene:
        setup, captures = self._setup, self.captures
        marks = {"selected": [setup.white.square], "blame": self._blamed}
        if self._lifted:
            headline = f"Now click the square where the white {setup.white.name} should stand."
            return Scene(position_diagram(setup.position, marks), headline)
        marks["reachable"] = [black.square for black in captures]
        headline = f"{setup.headline()} {', '.join(map(str, captures))}".strip()
        notes = []
        for black in setup.black:
            if str(black.square) == self.black_square.value and not self._blamed:
                verdict = setup.judge(black.square)
                marks |= verdict_marks(verdict)
                notes.append(verdict.why if verdict else f"The {black} is safe. {verdict.why}")
        return Scene(
            position_diagram(setup.position, marks),
            headline if setup.black else NO_BLACK_PIECES,
            notes,
            "Click an empty square to add a black piece, or a black piece to ask about it. "
            "Drag any piece to move it.",
            "yes" if captures else "plain",
        )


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
