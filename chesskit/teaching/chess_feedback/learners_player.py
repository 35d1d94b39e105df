"""Asking a learner's function for a move. Whatever goes wrong becomes a sentence."""

from copy import copy
from time import perf_counter
from typing import NamedTuple

from chesskit.rules.game import Game, view_of
from chesskit.rules.paths import Move
from chesskit.rules.verdict import IllegalMove
from chesskit.teaching.checker.judge.compare import show
from chesskit.teaching.checker.judge.errors import explain_error, explain_place
from chesskit.teaching.checker.judge.judgement import why_not_ready
from chesskit.teaching.checker.run.budget import UNLIMITED, Limits, Overrun, Stopped
from chesskit.teaching.checker.run.runner import Function, Runner
from chesskit.wording import InputError, plural, quote, shorten

# A search may take any number of steps, so only the clock can tell it from an endless loop.
LIMITS = Limits(steps=UNLIMITED // 2, steps_in_all=UNLIMITED // 2, memory=2**28, seconds=10)
LONGEST_PRINT = 2000


class Reply(NamedTuple):
    move: Move | None
    problem: str  # why there is no move
    seconds: float = 0
    printed: str = ""


class Player:
    def __init__(self, function: Function) -> None:
        if not callable(function):
            raise InputError(
                f"A player must be a function, not {quote(function)}. Write its name with no "
                "quotes and no parentheses: game_panel(black=my_player)."
            )
        self.name = getattr(function, "__name__", "player").replace("<lambda>", "player")
        # The function is looked up by name for each move, so that a learner can fix it in mid-game.
        names = getattr(function, "__globals__", {})
        self._names = names if names.get(self.name) is function else {self.name: function}

    def reply(self, game: Game) -> Reply:
        function, trial = self._names.get(self.name), copy(game)
        if problem := why_not_ready(function, self.name, ["game"]):
            return Reply(None, problem)
        assert function
        started = perf_counter()
        try:
            with Runner(LIMITS) as runner:
                value, error = runner.call(function, [trial])
        except KeyboardInterrupt:
            return Reply(None, "It was interrupted.")
        seconds, printed = perf_counter() - started, shorten(runner.console.stdout, LONGEST_PRINT)
        if error:
            return Reply(None, _explain(error), seconds, printed)
        try:
            return Reply(_legal_move(game, value), "", seconds, printed)
        except InputError as refusal:
            return Reply(None, f"{refusal}{_not_undone(game, trial)}", seconds, printed)


def _legal_move(game: Game, value: object) -> Move:
    if value is None:
        raise InputError("It gave None. Every path through it needs a return with a move.")
    is_in_parts = isinstance(value, tuple | list) and len(value) in (2, 4)
    text = " ".join(map(str, value)) if is_in_parts else value  # type: ignore[call-overload]
    try:
        verdict = game.judge(text)  # type: ignore[arg-type]
    except InputError:
        raise InputError(
            f"It gave {show(value)}, which is not a move. Return one of game.legal_moves(), or "
            'text such as "e2e4".'
        ) from None
    if verdict._legal_move is None:
        raise InputError(f"It chose {show(value)}. {verdict}. {verdict.why}")
    return verdict._legal_move


def _not_undone(game: Game, trial: Game) -> str:
    extra = len(view_of(trial).moves) - len(view_of(game).moves)
    return f" It also played {plural(extra, 'move')} that it did not undo." if extra > 0 else ""


def _explain(error: BaseException) -> str:
    sentence = explain_error(error).sentence
    if isinstance(error, IllegalMove):
        sentence += " Is each move that is tried undone before the next?"
    if isinstance(error, Stopped) and error.cause is not Overrun.MEMORY:
        sentence = (
            f"It was stopped after {LIMITS.seconds} seconds. Does it have an endless loop, "
            "or look too far ahead?"
        )
    return sentence + explain_place(error)
