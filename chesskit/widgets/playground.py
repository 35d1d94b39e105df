"""The playground: any pieces anywhere, to ask about, to add to and to play from."""

from collections.abc import Iterable
from typing import Any

from chesskit.drawing.diagram import Diagram, position_diagram, selection_marks, with_marks
from chesskit.rules.attacks import attacked_by, blockers_of
from chesskit.rules.castling import at_home
from chesskit.rules.colors import BLACK, COLORS, WHITE, Color
from chesskit.rules.fen import START, read_fen, write_fen
from chesskit.rules.game import Game, view_of
from chesskit.rules.game_view import checked_kings
from chesskit.rules.invented import source_of, variable_for, with_invented
from chesskit.rules.names import LIST_IT, advising, parse_placed
from chesskit.rules.paths import Move
from chesskit.rules.pieces import KINDS, Kind, Piece, PlacedPiece, pieces_by_letter
from chesskit.rules.position import Board, Position, with_turn
from chesskit.rules.reasons import name_pieces
from chesskit.rules.rule_sets import STANDARD, RuleSet, parse_rules
from chesskit.rules.squares import Square, parse_square
from chesskit.rules.standard import promoted_if_due
from chesskit.rules.verdict import judge
from chesskit.widgets.game_panel import RULE_NAMES, GamePanel
from chesskit.widgets.inventor import Inventor
from chesskit.widgets.panel import NO_SQUARE, Panel, square_in
from chesskit.widgets.scene import Answer, Export, Scene, answer_of, list_squares
from chesskit.wording import InputError, plural, quote

ATTACK_MAPS: dict[str, tuple[Color, ...]] = {
    "hidden": (),
    "White's": (WHITE,),
    "Black's": (BLACK,),
    "both": COLORS,
}


class Playground(Panel):
    _undoable = ("_position", "_remade")

    def __init__(self, position: Position, kinds: tuple[Kind, ...], rules: RuleSet) -> None:
        super().__init__(kinds, drags="edited")
        self._position, self._first_made = position, kinds
        # Undo restores only the newer versions of pieces, so it takes no piece out of the tray.
        self._remade: dict[str, Kind] = {}
        self._inventor: Inventor | None = None
        self._game_panel: GamePanel | None = None
        self._in_hand = False  # whether the next click puts a piece from the tray on the board
        self._notice = ""
        self.piece = self._dropdown("Piece", ["white queen"], "white queen")
        self.start = self._square_dropdown("Square", None, self._forget_target)
        self.target = self._target_dropdown("Target", None)
        self.attacks = self._dropdown("Attacks", ATTACK_MAPS, "hidden")
        self.rules = self._dropdown("Rules", RULE_NAMES.items(), RULE_NAMES[rules.name])
        self.first = self._dropdown("First", COLORS, position.turn, self._choose_first)
        self._fill_tray()
        edits = [
            self._button("Put on square", lambda: self._put(self._chosen(self.start))),
            self._button("Move to target", self._move),
            self._button("Remove", lambda: self._remove(self._chosen(self.start))),
        ]
        whole = [
            self._button("Undo", self._undo),
            self._button("Flip", self._board.flip),
            self._button("Clear", lambda: self._change(Position({}, self._position.turn))),
            self._button("Full board", lambda: self._change(read_fen(START))),
        ]
        onward = [
            self._button("Invent a piece", self._invent).add_class("chesskit-main"),
            self._button("Play from here", self._play).add_class("chesskit-main"),
        ]
        choices = [[self.piece, self.attacks], [self.start, self.target], edits, whole]
        self._lay_out([*choices, [self.rules, self.first], onward])

    @property
    def game(self) -> Game:
        """A new game that starts from the position on the board."""
        return Game(write_fen(self._position), rules=self.rules.value, invented=self._kinds)

    @property
    def invented(self) -> list[Kind]:
        """The invented pieces in the tray."""
        return list(self._kinds[len(KINDS) :])

    @property
    def _kinds(self) -> tuple[Kind, ...]:
        return tuple(self._remade.get(kind.name, kind) for kind in self._first_made)

    def _fill_tray(self) -> None:
        self._pieces = pieces_by_letter(self._kinds)
        self._board.add_tiles(self._kinds)
        self._board.tray = {letter: str(piece) for letter, piece in self._pieces.items()}
        chosen, names = self.piece.value, list(self._board.tray.values())
        self.piece.options = sorted(names, key=lambda name: name.startswith(BLACK))
        self.piece.value = chosen if chosen in names else names[0]

    def _piece(self) -> Piece:
        return next(piece for piece in self._pieces.values() if str(piece) == self.piece.value)

    def _chosen(self, dropdown: Any) -> Square:
        if square := square_in(dropdown):
            return square
        raise InputError(f"Choose a square in the {dropdown.description} dropdown first.")

    def _change(self, position: Position) -> None:
        self._position, self._notice = position, ""
        self.first.value = position.turn
        self._put_down()

    def _edit(self, removed: Square | None, added: Board) -> None:
        """A king or rook that is put on its home square may castle; others keep their rights."""
        old = self._position
        board = {square: piece for square, piece in old.board.items() if square != removed} | added
        moved = at_home(old.board) - old.unmoved - added.keys()
        self._change(Position(board, old.turn, at_home(board) - moved))
        self.start.value = str(next(iter(added), NO_SQUARE))

    def _on(self, square: Square) -> Piece:
        if square not in self._position.board:
            raise InputError(f"There is no piece on {square}; choose a square that has one.")
        return self._position.board[square]

    def _put(self, square: Square) -> None:
        self._edit(None, {square: self._piece()})

    def _remove(self, square: Square) -> None:
        self._on(square)
        self._edit(square, {})

    def _move(self) -> None:
        self._drag(self._chosen(self.start), self._chosen(self.target))

    def _drag(self, start: Square, target: Square) -> None:
        self._edit(start, {target: self._on(start)})

    def _undo(self) -> None:
        newer = set(self._kinds)
        super()._undo()
        self._change(self._position)
        for kind in newer.difference(self._kinds):
            self._fill_tray()
            self._notice = f"The earlier {kind} is back. The newer one was: {source_of(kind)}"

    def _choose_first(self) -> None:
        self._change(with_turn(self._position, self.first.value))

    def _forget_target(self) -> None:
        self._in_hand, self.target.value = False, NO_SQUARE

    def _put_down(self) -> None:
        self.start.value = NO_SQUARE
        self._forget_target()

    def _lift(self, square: Square) -> None:
        self.start.value = str(square)
        self._forget_target()

    def _picks(self, square: Square) -> bool:
        return square in self._position.board or square_in(self.start) not in self._position.board

    def _click(self, square: Square) -> None:
        if self._in_hand:
            self._put(square)
        elif square == square_in(self.start):
            self._put_down()
        elif self._picks(square):
            self._lift(square)
        else:
            self.target.value = str(square)

    def _receive(self, message: dict[str, Any]) -> None:
        match message:
            case {"take": letter}:
                again = self._in_hand and self._piece().letter == letter
                self._put_down()
                self.piece.value, self._in_hand = str(self._pieces[letter]), not again
            case {"put": [letter, square]}:
                self.piece.value = str(self._pieces[letter])
                self._put(parse_square(square))
            case _:
                super()._receive(message)

    def _visit(self, panel: Panel) -> None:
        panel._board.takes_focus = self._board.takes_focus = True
        self.children = [panel]

    def _come_back(self, kind: Kind | None = None) -> None:
        self._handle(lambda: self._add_to_tray(kind) if kind else None)
        self.children = [self._body]

    def _invent(self) -> None:
        self._inventor = self._inventor or Inventor(lambda: self._kinds, self._come_back)
        self._inventor._handle(None)  # the tray may have changed since it was last shown
        self._visit(self._inventor)

    def _add_to_tray(self, kind: Kind) -> None:
        """A piece of the same name gives way, on the board too."""
        if all(old.name != kind.name for old in self._kinds):
            self._first_made = with_invented([*self._first_made, kind])
        elif source_of(kind) not in map(source_of, self.invented):
            self._remade = self._remade | {kind.name: kind}
            self._change(read_fen(write_fen(self._position), self._kinds))
        self._fill_tray()
        self._put_down()
        self.piece.value, self._in_hand = f"{WHITE} {kind}", True

    def _play(self) -> None:
        game = self.game
        if game.outcome and not any(p.color == game.turn for p in self._position.board.values()):
            raise InputError(f"{game.turn.title()} moves first and has no piece; put one on.")
        if self._game_panel is None:
            back = self._button("Back to the playground", self._come_back)
            self._game_panel = GamePanel(game, [back])
        panel = self._game_panel
        panel._handle(lambda: panel._make_own(game))
        self._visit(panel)

    def _exports(self) -> list[Export]:
        fen, names = write_fen(self._position), ", ".join(map(variable_for, self.invented))
        arguments = [f'"{fen}"']
        if parse_rules(self.rules.value) != STANDARD:
            arguments.append(f'rules="{self.rules.value}"')
        if names:
            arguments.append(f"invented=[{names}]")
        lines = [*map(source_of, self.invented), f"ck.playground({', '.join(arguments)})"]
        return [Export("Python", "\n".join(lines), is_shown=True), Export("FEN", fen)]

    def _scene(self) -> Scene:
        rules, board = parse_rules(self.rules.value), self._position.board
        start = square_in(self.start)
        sides = [with_turn(self._position, color) for color in COLORS]
        marks = {"check": [king for side in sides for king in checked_kings(rules, side)]}
        notes = [self._notice]
        for color in ATTACK_MAPS[self.attacks.value]:
            attacked = marks[f"{color}_attack"] = attacked_by(board, color)
            count, side = plural(len(attacked), "square"), color.title()
            notes.append(f"{side} attacks or guards {count}, marked with a {color} corner.")
        at_rest = Scene(
            position_diagram(self._position, marks),
            "Click any piece to see where it goes." if board else "Drag a piece onto the board.",
            notes,
            "Drag pieces on, around and off the board. To keep a position, copy its Python into "
            "a cell.",
            exports=self._exports(),
        )
        if self._in_hand:
            headline = f"Now click the square where the {self.piece.value} should stand."
            return at_rest._replace(headline=headline, held=self._piece().letter)

        def after_click(square: Square) -> Scene | None:
            if square == start:
                return at_rest
            return self._holding(at_rest, rules, square) if self._picks(square) else None

        scene = self._holding(at_rest, rules, start) if start else at_rest
        return scene._replace(target=square_in(self.target), after_click=after_click)

    def _holding(self, scene: Scene, rules: RuleSet, start: Square) -> Scene:
        board = self._position.board
        if start not in board:
            return scene._replace(
                diagram=with_marks(scene.diagram, {"selected": [start]}),
                headline=f"{start} is empty. Press Put on square, or drag a piece there.",
                held=start,
            )
        position = with_turn(self._position, board[start].color)
        marks = selection_marks(rules, position, start)
        blockers = marks["blocks"] = blockers_of(board, start, marks["reachable"])

        def answer(target: Square) -> Answer:
            return answer_of(judge(rules, position, promoted_if_due(board, Move(start, target))))

        return scene._replace(
            diagram=with_marks(scene.diagram, marks),
            headline=f"The {board[start]} on {start}",
            notes=[
                list_squares("Reachable", marks["reachable"]),
                f"In its way: {name_pieces(board, blockers)}." if blockers else "",
                *scene.notes,
            ],
            hint="Point at any square to see why it can go there, or why not.",
            held=start,
            answer=answer,
        )


@advising(LIST_IT)
def playground(
    position: str | Game | Iterable[str | PlacedPiece] = (),
    *,
    rules: RuleSet | str | None = None,
    invented: Kind | Iterable[Kind] = (),
) -> Playground:
    """A board to experiment on. It may start from a FEN, a game, or pieces: ["black rook a8"]."""
    kinds = with_invented(invented)
    if isinstance(position, Game):
        view = view_of(position)
        kinds = with_invented([*view.kinds, *kinds])
        return Playground(view.position, kinds, parse_rules(rules or view.rules))
    if isinstance(position, str) and "/" in position:
        return Playground(read_fen(position, kinds), kinds, parse_rules(rules or STANDARD))
    if not isinstance(position, Iterable):
        raise InputError(
            f'{quote(position)} is not a FEN or a list of pieces, such as ["rook a1"].'
        )
    entries = [position] if isinstance(position, str | PlacedPiece) else position
    diagram = Diagram([parse_placed(entry, WHITE, kinds) for entry in entries])
    if diagram.left_out:
        raise InputError(f"There is no room for {diagram.left_out[0]}; give it another square.")
    kinds = with_invented([*kinds, *(piece.kind for piece in diagram.pieces.values())])
    start = Position(diagram.pieces, WHITE, at_home(diagram.pieces))
    return Playground(start, kinds, parse_rules(rules or STANDARD))
