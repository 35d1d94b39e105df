"""A game for two as a panel, under either rule set."""

import re
from collections.abc import Iterable
from copy import copy
from functools import partial
from typing import Any

import ipywidgets as widgets

from chesskit.drawing.diagram import diagram_of, selection_marks, with_marks
from chesskit.rules.colors import COLORS
from chesskit.rules.fen import START
from chesskit.rules.game import Game, view_of
from chesskit.rules.game_view import GameView
from chesskit.rules.paths import Move
from chesskit.rules.pgn_reader import DRAW, Pgn, read_pgn, starts_like_pgn
from chesskit.rules.pieces import PROMOTIONS
from chesskit.rules.position import has_own_piece, is_king_onto_rook
from chesskit.rules.reasons import Reason
from chesskit.rules.rule_sets import GAME_RULES
from chesskit.rules.squares import Square
from chesskit.widgets.panel import NO_SQUARE, Panel, square_in
from chesskit.widgets.scene import Answer, Export, Scene, answer_of, list_squares
from chesskit.wording import InputError, plural, require_small

RULE_NAMES = {rules.name: name for name, rules in GAME_RULES.items()}
RANKS = re.compile(r"(?:/|%2F) ?[A-Za-z1-8]{1,8} ?(?:/|%2F)")


class GamePanel(Panel):
    def __init__(
        self, game: Game, buttons: Iterable[Any] = (), below: Iterable[Any] = (), flip: bool = False
    ) -> None:
        view = view_of(game)
        super().__init__(view.kinds)
        self.game, self._board.is_flipped = game, flip
        self._own = view  # where New game starts
        self._earlier: list[Game] = []  # games that were replaced, the latest last
        self._later: list[Game] = []  # those left by Previous game, the nearest last
        self._arrival = ""  # how the game came here, if it has just replaced another
        rules = RULE_NAMES[view.rules.name]
        self.rules = self._dropdown("Rules", RULE_NAMES.items(), rules, self._restart)
        self.first = self._dropdown("First", COLORS, view.start.turn, self._restart)
        self.start = self._square_dropdown("From", None)
        self.target = self._target_dropdown("To", None)
        self._pasted = widgets.Textarea(
            placeholder="Paste a FEN, a PGN or moves", continuous_update=False, rows=1
        )
        self._claim = self._button("Claim draw", lambda: self.game.claim_draw())
        self._back = self._button("Previous game", self._bring_back)
        self._onward = self._button("Next game", lambda: self._turn_to(self._later, self._earlier))
        self._promotions = widgets.HBox(
            [self._button(k.name.title(), partial(self._play, c)) for c, k in PROMOTIONS.items()],
            _dom_classes=["chesskit-main"],
        )
        buttons = [
            self._button("Move", self._play),
            self._button("Undo", self._undo),
            self._button("Flip", self._board.flip),
            self._button("New game", self._new_game),
            self._claim,
            self._back,
            self._onward,
            *buttons,
        ]
        loading = widgets.HBox(
            [self._pasted, self._button("Load", self._load)], _dom_classes=["chesskit-load"]
        )
        choices = [[self.rules, self.first], loading, [self.start, self.target]]
        self._lay_out([*choices, buttons, self._promotions], below)

    def _switch_to(self, game: Game) -> None:
        self.game, view = game, view_of(game)
        self._board.add_tiles(view.kinds)
        self.rules.value, self.first.value = RULE_NAMES[view.rules.name], view.start.turn
        self._put_down()

    def _is_worth_keeping(self, beside: Game) -> bool:
        old = view_of(self.game)
        return bool(old.moves) or old.start.board != view_of(beside).start.board

    def _replace_game(self, game: Game, arrival: str = "This is a new game.") -> None:
        if is_kept := self._is_worth_keeping(beside=game):
            self._earlier.append(self.game)
        self._arrival = arrival if is_kept or self._arrival else ""
        self._switch_to(game)

    def _make_own(self, game: Game) -> None:
        """Go on with another game, whose start becomes the panel's own."""
        self._own = view_of(game)
        self._replace_game(game)

    def _game_from(self, fen: str, first: str | None = None, rules: str | None = None) -> Game:
        kinds = view_of(self.game).kinds
        return Game(fen, rules=rules or self.rules.value, first=first, invented=kinds)

    def _restart(self) -> None:
        self._replace_game(self._game_from(view_of(self.game).fen, self.first.value))

    def _new_game(self) -> None:
        fen, kinds = self._own.fen, self._own.kinds
        first = self.first.value if view_of(self.game).fen == fen else None
        self._replace_game(Game(fen, rules=self.rules.value, first=first, invented=kinds))

    def _bring_back(self) -> None:
        self._turn_to(self._earlier, self._later)

    def _turn_to(self, ahead: list[Game], behind: list[Game]) -> None:
        self._arrival = ""
        if ahead:
            if self._is_worth_keeping(beside=ahead[-1]):
                behind.append(self.game)
            self._switch_to(ahead.pop())

    def _load(self) -> None:
        require_small(self._pasted.value)
        text, view = self._pasted.value.strip(), view_of(self.game)
        if not text:
            raise InputError("Paste a FEN, a PGN or some moves into the box first.")
        if RANKS.search(text) and not starts_like_pgn(text):
            self._replace_game(self._game_from(text), "The position is loaded.")
        elif _is_whole_game(pgn := read_pgn(text), view):
            rules = RULE_NAMES.get(pgn.tags.get("Event", ""))
            game = self._game_from(START if pgn.tags else view.fen, pgn.first, rules)
            game.play_all(text)
            self._replace_game(game, "The game is loaded.")
        else:
            self.game.play_all(text)
            self._played()
        if view_of(self.game).recorded_result == DRAW and self.game.can_claim_draw:
            self.game.claim_draw()
        self._pasted.value = ""

    def _play(self, promotion: str = "") -> None:
        start, target = square_in(self.start), square_in(self.target)
        if start is None or target is None:
            raise InputError("Choose both From and To first, or click a piece and then a square.")
        move = Move(start, target, promotion)
        if self.game.judge(move):  # a refusal stays selected, so the scene explains it
            self.game.play(move)
            self._played()

    def _played(self) -> None:
        self._arrival = ""
        self._put_down()

    def _undo(self) -> None:
        if self._arrival and not view_of(self.game).moves:
            self._bring_back()
        else:
            self.game.undo()
            self._played()

    def _put_down(self) -> None:
        self.start.value = self.target.value = NO_SQUARE

    def _picks(self, view: GameView, square: Square) -> bool:
        """Whether a click on this square chooses it as the start, and not as the target."""
        start = square_in(self.start)
        if start is None or not has_own_piece(view.position, start):
            return True
        # A click from the king to its rook counts as a move, whose refusal says how to castle.
        if square_in(self.target) is None and is_king_onto_rook(view.position, Move(start, square)):
            return False
        return has_own_piece(view.position, square)

    def _click(self, square: Square) -> None:
        if square == square_in(self.start):
            self._put_down()
        elif self._picks(view_of(self.game), square):
            self._lift(square)
        else:
            self._drag(square_in(self.start) or square, square)

    def _lift(self, square: Square) -> None:
        self.start.value, self.target.value = str(square), NO_SQUARE

    def _drag(self, start: Square, target: Square) -> None:
        self.start.value, self.target.value = str(start), str(target)
        if self._plays_at_once(Move(start, target)):
            self._play()

    def _plays_at_once(self, move: Move) -> bool:
        return bool(self.game.judge(move))

    def _scene(self) -> Scene:
        view, start, target = view_of(self.game), square_in(self.start), square_in(self.target)
        reason = start and target and self.game.judge(Move(start, target)).reason
        self._promotions.layout.display = None if reason is Reason.PROMOTION_MISSING else "none"
        self._claim.layout.display = None if view.can_claim_draw else "none"
        self._back.layout.display = None if self._earlier else "none"
        self._onward.layout.display = None if self._later else "none"
        moves = f"Moves: {view.move_list}" if view.moves else ""
        at_rest = Scene(
            diagram_of(self.game),
            view.status,
            [self._notice(), view.players, *view.remarks, moves],
            "" if view.outcome else "Click or drag a piece to move it.",
        )

        def after_click(square: Square) -> Scene | None:
            if square == start:
                return self._holding(at_rest, view, None)
            if start is None or self._picks(view, square):
                return self._holding(at_rest, view, square)
            if not self._plays_at_once(Move(start, square)):
                return None
            game = copy(self.game)
            game.play(Move(start, square))
            return Scene(diagram_of(game), view_of(game).status, [moves], at_rest.hint)

        fen, pgn = self.game.fen(), self.game.pgn()
        exports = [Export("FEN", fen, "position.fen"), Export("PGN", pgn, "game.pgn")]
        scene = self._holding(at_rest, view, start)
        return scene._replace(target=target, after_click=after_click, exports=exports)

    def _notice(self) -> str:
        if not self._arrival:
            return ""
        count = len(view_of(self._earlier[-1]).moves)
        what = f"game of {plural(count, 'move')}" if count else "position"
        return f"{self._arrival} Press Previous game to get your {what} back."

    def _holding(self, scene: Scene, view: GameView, start: Square | None) -> Scene:
        """The scene as it is once the piece on `start` is chosen."""
        if start is None:
            return scene
        if has_own_piece(view.position, start) and not view.outcome:
            marks = selection_marks(view.rules, view.position, start)
            note = list_squares("Reachable", marks["reachable"])
            hint = "Click a marked square to move there, or point at any other to see why not."
            hint = hint if marks["reachable"] else "Point at any square to see why it can't go."
        else:
            marks, hint = {"blame": [start]}, scene.hint
            note = self.game.judge(Move(start, start)).why
        return scene._replace(
            diagram=with_marks(scene.diagram, marks),
            notes=[note, *scene.notes],
            hint=hint,
            held=start,
            answer=lambda target: self._answer(view, Move(start, target)),
        )

    def _answer(self, view: GameView, move: Move) -> Answer:
        verdict = self.game.judge(move)
        if verdict.reason is Reason.PROMOTION_MISSING:
            why = f"A pawn that reaches {move.target} becomes a queen, rook, bishop or knight."
            return Answer("Choose what the pawn becomes.", [why], "yes", {"allowed": [move.target]})
        return answer_of(verdict, "Press Move to play it." if verdict else view.status)


def _is_whole_game(pgn: Pgn, view: GameView) -> bool:
    """Whether pasted moves start over or go on. InputError says if their number fits neither."""
    now = view.position
    goes_on = pgn.number is None or (pgn.number, pgn.first) == (now.move_number, now.turn)
    # After 1. e4, "1... e5" is a reply, but "1... e6 2. d3" is how a game that Black began reads.
    is_reply = goes_on and len(list(pgn.moves)) == 1
    if pgn.tags or (pgn.number in (1, view.start.move_number) and not is_reply):
        return True
    if not goes_on:
        raise InputError(
            f"These moves start at {str(pgn.first).title()}'s move {pgn.number}, but the game is "
            f"at {now.turn.title()}'s move {now.move_number}. Paste the whole game, or leave out "
            "the first number to play them here."
        )
    return False
