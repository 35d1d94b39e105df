"""The game panel, with one side or both played by a learner's function."""

from collections.abc import Mapping
from typing import Any

from chesskit.rules.colors import WHITE, Color
from chesskit.rules.game import Game, view_of
from chesskit.teaching.chess_feedback.learners_player import Player, Reply
from chesskit.widgets.game_panel import GamePanel
from chesskit.widgets.scene import Scene
from chesskit.wording import InputError

CURE = "The game is kept. If you change the code, run its cell. Then press {}, or move for it."


class OpponentGame(GamePanel):
    def __init__(self, game: Game, players: Mapping[Color, Player]) -> None:
        self._players = players
        self._is_a_match = len(players) == 2
        self._wants_a_move = not self._is_a_match  # ask a program as soon as it is its turn
        self._report: list[str] = []  # what there is to say about the latest reply
        self._faults: list[str] = []
        self._ask = self._button("Step" if self._is_a_match else "Ask again", self._step)
        self._run = self._button("Play", lambda: self._keep_playing(True))
        self._pause = self._button("Pause", lambda: self._keep_playing(False))
        self._pause.add_class("chesskit-any-time")
        buttons = [self._ask, self._run, self._pause] if self._is_a_match else [self._ask]
        super().__init__(game, buttons, flip=[*players] == [WHITE])

    def _step(self) -> None:
        self._wants_a_move, self._board.ticks = True, False

    def _keep_playing(self, is_on: bool) -> None:
        self._wants_a_move = self._board.ticks = is_on

    def _receive(self, message: dict[str, Any]) -> None:
        if message.get("tick") == self._board.view["serial"]:  # a tick for an older view is stale
            self._wants_a_move = self._board.ticks
        super()._receive(message)

    def _played(self) -> None:
        super()._played()
        self._wants_a_move, self._report, self._faults = not self._is_a_match, [], []

    def _switch_to(self, game: Game) -> None:
        super()._switch_to(game)
        self._wants_a_move, self._report, self._faults = not self._is_a_match, [], []
        self._board.ticks = False

    def _undo(self) -> None:
        """Against a program, go back to the person's last turn."""
        self._board.ticks = False
        view = view_of(self.game)
        is_the_reply_alone = len(view.moves) == 1 and view.start.turn in self._players
        if is_the_reply_alone and not self._is_a_match:
            raise InputError("There is nothing to undo: you have not moved yet.")
        super()._undo()
        if not self._is_a_match and self.game.turn in self._players and view_of(self.game).moves:
            self.game.undo()

    def _thinker(self) -> Player | None:
        """The player that is to be asked for a move now, if there is one."""
        is_due = self._wants_a_move and not self.game.outcome
        return self._players.get(self.game.turn) if is_due else None

    def _redraw(self) -> None:
        if player := self._thinker():
            super()._redraw()
            self._take(player, player.reply(self.game))
        if self.game.outcome or self._faults:
            self._board.ticks = False
        super()._redraw()

    def _take(self, player: Player, reply: Reply) -> None:
        self._wants_a_move, self._report, self._faults = False, [], []
        if reply.move:
            self.game.play(reply.move)
            self._put_down()
            move = view_of(self.game).moves[-1]
            self._report = [f"{player.name} played {move} in {reply.seconds:.2f} seconds."]
        else:
            cure = CURE.format(self._ask.description)
            self._faults = [f"{player.name} made no move. {reply.problem}", cure]
        if reply.printed:
            self._report.append(f"It printed: {reply.printed}")

    def _scene(self) -> Scene:
        scene, is_over = super()._scene(), self.game.outcome is not None
        self._ask.layout.display = None if self._faults or self._is_a_match else "none"
        self._ask.disabled = self._run.disabled = is_over or self._board.ticks
        self._pause.disabled = not self._board.ticks
        names = " ".join(f"{color.title()}: {p.name}." for color, p in self._players.items())
        if player := self._thinker():
            thinking = f"{player.name} is thinking..."
            notes = [*self._report, *scene.notes, names]
            return Scene(scene.diagram, thinking, notes, is_busy=True, exports=scene.exports)
        hint = "Press Step for one move, or Play to watch." if self._is_a_match else scene.hint
        notes = [*scene.notes, names] if scene.held else [*self._report, *scene.notes, names]
        return scene._replace(
            notes=notes, faults=self._faults, hint="" if self._ask.disabled else hint
        )
