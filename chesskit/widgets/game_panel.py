"""A game for two as a panel, under either rule set."""

import re
from collections.abc import Iterable
from copy import copy
from functools import partial

import ipywidgets as widgets

from chesskit.drawing.diagram import game_marks, position_diagram, selection_marks, verdict_marks
from chesskit.rules.colors import COLORS
from chesskit.rules.errors import InputError
from chesskit.rules.fen import START, write_fen
from chesskit.rules.game import Game, view_of
from chesskit.rules.paths import Move
from chesskit.rules.pieces import PROMOTIONS, Kind
from chesskit.rules.position import has_own_piece, is_king_onto_rook
from chesskit.rules.reasons import Reason
from chesskit.rules.rule_sets import GAME_RULES, STANDARD, RuleSet
from chesskit.rules.squares import Square, parse_square
from chesskit.widgets.board import Scene
from chesskit.widgets.panel import SQUARE_NAMES, Panel, list_squares, verdict_scene

NO_SQUARE = ""


class GamePanel(Panel):
    def __init__(self, game: Game) -> None:
        super().__init__(game._kinds)
        self.game = game
        self._replaced: Game | None = None  # kept so that Undo can take back "New game"
        self._flipped = False
        rule_names = [(rules.name, name) for name, rules in GAME_RULES.items()]
        self.rules = self._dropdown("Rules", rule_names, self._rules_name(), self._restart)
        self.first = self._dropdown("First", COLORS, game._history[0].position.turn, self._restart)
        self.start = self._dropdown("From", [NO_SQUARE, *SQUARE_NAMES], NO_SQUARE)
        self.target = self._dropdown("To", [NO_SQUARE, *SQUARE_NAMES], NO_SQUARE)
        self._pasted = widgets.Text(placeholder="Paste a FEN or moves", continuous_update=False)
        self._watch(self._pasted, self._load)
        self._claim = self._button("Claim draw", lambda: self.game.claim_draw())
        self._promotions = widgets.HBox(
            [self._button(k.name.title(), partial(self._play, c)) for c, k in PROMOTIONS.items()]
        )
        buttons = [
            self._button("Move", self._play),
            self._button("Undo", self._undo),
            self._button("Flip", self._flip),
            self._button("New game", partial(self._restart, START)),
            self._claim,
        ]
        loading = [self._pasted, self._button("Load", self._load)]
        self._lay_out(
            [
                [self.rules, self.first],
                loading,
                [self.start, self.target],
                buttons,
                self._promotions,
            ]
        )

    def _rules_name(self) -> str:
        return next(name for name, rules in GAME_RULES.items() if rules == self.game._rules)

    def _chosen_move(self, promotion: str = "") -> Move | None:
        if NO_SQUARE in (self.start.value, self.target.value):
            return None
        return Move(parse_square(self.start.value), parse_square(self.target.value), promotion)

    def _deselect(self) -> None:
        self.start.value = self.target.value = NO_SQUARE

    def _switch_to(self, game: Game) -> None:
        self.game = game
        self.rules.value = self._rules_name()
        self.first.value = game._history[0].position.turn
        self._deselect()

    def _replace_game(self, game: Game) -> None:
        if view_of(self.game).moves or self._replaced is None:
            self._replaced = self.game
        self._switch_to(game)

    def _new_game(self, fen: str | None, first: str | None) -> Game:
        fen = fen or write_fen(self.game._history[0].position)
        return Game(fen, rules=self.rules.value, first=first, invented=self.game._kinds)

    def _restart(self, fen: str | None = None) -> None:
        self._replace_game(self._new_game(fen, self.first.value))

    def _load(self) -> None:
        text = self._pasted.value.strip()
        if "/" in text.replace("1/2-1/2", ""):
            self._replace_game(self._new_game(text, first=None))
        elif re.match(r"1 ?[.)](?! ?\.)", text) and view_of(self.game).moves:
            game = self._new_game(None, first=None)
            game.play_all(text)
            self._replace_game(game)
        elif text:
            self.game.play_all(text)
            self._deselect()
        self._pasted.value = ""

    def _play(self, promotion: str = "") -> None:
        move = self._chosen_move(promotion)
        if move is None:
            raise InputError("Choose both From and To first, or click a piece and then a square.")
        if self.game.judge(move):  # a refusal stays selected, so the scene explains it
            self.game.play(move)
            self._deselect()

    def _undo(self) -> None:
        if self._replaced and not view_of(self.game).moves and not self.game._claimed:
            earlier, self._replaced = self._replaced, None
            self._switch_to(earlier)
        else:
            self.game.undo()
            self._deselect()

    def _flip(self) -> None:
        self._flipped = not self._flipped

    def _is_own(self, name: str) -> bool:
        return name != NO_SQUARE and has_own_piece(self.game._position, parse_square(name))

    def _asks_to_castle(self, rook: Square) -> bool:
        if self.start.value == NO_SQUARE or self.target.value != NO_SQUARE:
            return False
        return is_king_onto_rook(self.game._position, Move(parse_square(self.start.value), rook))

    def _click(self, square: Square) -> None:
        name = str(square)
        if name == self.start.value:
            self._deselect()
        elif self._asks_to_castle(square):
            self.target.value = name  # refused, with a word on how castling is played
        elif self._is_own(name) or not self._is_own(self.start.value):
            self.start.value, self.target.value = name, NO_SQUARE
        else:
            self.target.value = name
            self._play()

    def _drag(self, start: Square, target: Square) -> None:
        self.start.value, self.target.value = str(start), str(target)
        self._play()

    def _scene(self) -> Scene:
        game, marks = self.game, game_marks(view_of(self.game))
        move = self._chosen_move()
        verdict = game.judge(move) if move else None
        promoting = verdict is not None and verdict.reason is Reason.PROMOTION_MISSING
        self._promotions.layout.display = None if promoting else "none"
        self._claim.layout.display = None if game.can_claim_draw and not game.outcome else "none"
        notes, hint = [], "" if game.outcome else "Click or drag a piece to move it."
        if self._is_own(self.start.value) and not game.outcome:
            marks |= selection_marks(game._rules, game._position, parse_square(self.start.value))
            targets = marks["reachable"]
            notes.append(list_squares("Reachable", targets))
            hint = "Click a marked square to move there, or any other to ask why not."
            hint = hint if targets else "Click any square to ask why not, or choose another piece."
        elif self.start.value and verdict is None:
            start = parse_square(self.start.value)
            marks["blame"] = [start]
            notes.append(game.judge(Move(start, start)).why)
        if verdict is not None:
            marks |= {"allowed": [verdict.target]} if promoting else verdict_marks(verdict)
            notes.append(view_of(game).status)
            hint = "Press Move to play it." if verdict else hint
        notes.append(view_of(game).move_list and f"Moves: {view_of(game).move_list}")
        diagram = position_diagram(game._position, marks)
        scene = Scene(diagram, view_of(game).status, notes, hint, flip=self._flipped)
        if promoting:
            return scene._replace(headline="Choose what the pawn becomes.", hint="")
        return scene if verdict is None else verdict_scene(scene, verdict)


def game_panel(
    fen: str | Game = START,
    *,
    rules: RuleSet | str = STANDARD,
    first: str | None = None,
    invented: Kind | Iterable[Kind] = (),
) -> GamePanel:
    """A panel for playing. It takes the arguments of Game, or a game to go on from."""
    if isinstance(fen, Game):
        return GamePanel(copy(fen))
    return GamePanel(Game(fen, rules=rules, first=first, invented=invented))
