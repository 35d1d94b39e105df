"""A game: a rule set, and the positions that have stood so far."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from chesskit.rules import rule_sets
from chesskit.rules.attacks import Threats
from chesskit.rules.colors import OPPONENT, WHITE, Color, parse_color
from chesskit.rules.errors import InputError, quote
from chesskit.rules.fen import START, grid_of, read_fen, write_fen
from chesskit.rules.invented import with_invented
from chesskit.rules.moves import count_sequences
from chesskit.rules.notation import MOVE_NUMBER, is_half_a_move, judge_text, split_moves
from chesskit.rules.outcome import Outcome, claimable_draw, outcome_of, repetition_key
from chesskit.rules.paths import Move
from chesskit.rules.pgn import number_moves, write_pgn, write_san
from chesskit.rules.pieces import Kind
from chesskit.rules.position import Position, after
from chesskit.rules.reasons import Reason
from chesskit.rules.rule_sets import STANDARD, RuleSet
from chesskit.rules.squares import Square
from chesskit.rules.verdict import IllegalMove, Verdict, judge

DEEPEST_PERFT = 20


class Stage(NamedTuple):
    """A position in the game's history, and the move that led to it."""

    position: Position
    key: object
    repetitions: int
    outcome: Outcome | None
    move: Move | None
    san: str


class Game:
    """A game for two, from the usual start or from a FEN. `first` is the color that starts."""

    def __init__(
        self,
        fen: str | None = None,
        *,
        rules: RuleSet | str = STANDARD,
        first: str | None = None,
        invented: Kind | Iterable[Kind] = (),
    ) -> None:
        if isinstance(fen, RuleSet):
            raise InputError("A game's first argument is a FEN; give the rules as Game(rules=...).")
        self._rules = rule_sets.parse_rules(rules)
        self._kinds = with_invented(invented)
        self._history: tuple[Stage, ...] = ()
        self._claimed: Outcome | None = None
        position = read_fen(START if fen is None else fen, self._kinds)
        if first is not None and parse_color(first) != position.turn:
            position = position._replace(turn=OPPONENT[position.turn], en_passant=None)
        self._arrive(position, None, "")

    @property
    def _position(self) -> Position:
        return self._history[-1].position

    @property
    def turn(self) -> Color:
        """Whose turn it is: "white" or "black"."""
        return self._position.turn

    @property
    def in_check(self) -> bool:
        return bool(self._checkers())

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return self._claimed or self._history[-1].outcome

    @property
    def can_claim_draw(self) -> bool:
        """Whether this position has stood three times, or fifty moves have passed."""
        return self._claimable() is not None

    def legal_moves(self) -> list[Move]:
        """Every move that `judge` accepts, ordered by starting square."""
        return [] if self.outcome else sorted(rule_sets.legal_moves(self._rules, self._position))

    def judge(self, move: Move | str) -> Verdict:
        """Say whether a move is allowed, and why, without making it."""
        if isinstance(move, Move):
            verdict = judge(self._rules, self._position, move)
        else:
            verdict = judge_text(self._rules, self._position, self._kinds, move)
        if self.outcome is None:
            return verdict
        why = f"The game is over. {self._status()}"
        blamed = self._checkers()
        return replace(
            verdict, reason=Reason.GAME_OVER, why=why, squares=tuple(blamed), _legal_move=None
        )

    def play(self, move: Move | str) -> None:
        """Make a move, or all the moves of a numbered list. A refused move raises IllegalMove."""
        if isinstance(move, str) and MOVE_NUMBER.match(move.lstrip()):
            self.play_all(move)
        else:
            self._make(self.judge(move))

    def play_all(self, moves: str | Iterable[Move | str]) -> None:
        """Make every move of a list such as "1. e4 e5 2. Nf3", or none if one is refused."""
        if not isinstance(moves, Iterable):
            raise InputError(f'{quote(moves)} is not a list of moves, such as "1. e4 e5 2. Nf3".')
        before = self._history
        words = iter(split_moves(moves) if isinstance(moves, str) else moves)
        for word in words:
            move = f"{word} {next(words, '')}" if is_half_a_move(self._position, word) else word
            number = f"{self.turn.title()}'s move {self._position.move_number}"
            context = f"No moves were played: the list fails at {number}, {quote(move)}. "
            try:
                self._make(self.judge(move))
            except InputError as error:
                self._history = before
                if isinstance(error, IllegalMove):
                    raise IllegalMove(error.verdict, context) from None
                raise InputError(f"{context}{error}") from None

    def undo(self) -> None:
        """Take back the last move, or the claim of a draw."""
        if self._claimed:
            self._claimed = None
        elif len(self._history) > 1:
            self._history = self._history[:-1]
        else:
            raise InputError("There is nothing to undo: no move has been played yet.")

    def claim_draw(self) -> None:
        """End the game as a draw, if `can_claim_draw`."""
        if self._rules != STANDARD:
            raise InputError(f"{self._rules} has no draws; play on, or start a new game.")
        if self.outcome:
            raise InputError(f"The game is over. {self._status()}")
        if not self.can_claim_draw:
            raise InputError(
                "A draw can be claimed only when a position has stood three times, or after "
                "fifty moves each with no capture or pawn move."
            )
        self._claimed = self._claimable()

    def grid(self) -> list[list[str]]:
        """The board as grid[row][column], with a8 at [0][0]. "K" is white, "k" black, "." empty."""
        return grid_of(self._position.board)

    def fen(self) -> str:
        return write_fen(self._position)

    def pgn(self) -> str:
        if self.outcome is Outcome.CHECKMATE:
            result = "0-1" if self.turn == WHITE else "1-0"
        else:
            result = "*" if self.outcome in (None, Outcome.NO_MOVES) else "1/2-1/2"
        return write_pgn(self._rules, self._history[0].position, self._sans(), result)

    def __str__(self) -> str:
        """The board in plain ASCII, with indexes above and left, and chess names around."""
        edge = "      +-----------------+"
        rows = [f"row {n} | {' '.join(row)} | {8 - n}" for n, row in enumerate(self.grid())]
        top, bottom = "column  0 1 2 3 4 5 6 7", "        a b c d e f g h"
        return "\n".join([top, edge, *rows, edge, bottom, self._status()])

    def __repr__(self) -> str:
        return f"<{self._rules}: {self.fen()}>"

    def _status(self) -> str:
        turn = self.turn.title()
        if self.outcome:
            return self.outcome.value.format(turn=turn, opponent=OPPONENT[self.turn].title())
        check = ", and in check" if self.in_check else ""
        return f"{turn} to move{check}.{' A draw can be claimed.' if self.can_claim_draw else ''}"

    def _checkers(self) -> list[Square]:
        return Threats(self._position).checkers() if self._rules == STANDARD else []

    def _checked_kings(self) -> list[Square]:
        threats, board = Threats(self._position), self._position.board
        return [king for king in threats.kings if self.in_check and threats.attackers(king, board)]

    def _sans(self) -> list[str]:
        return [stage.san for stage in self._history[1:]]

    def _move_list(self) -> str:
        return number_moves(self._history[0].position, self._sans())

    def _claimable(self) -> Outcome | None:
        if self._rules != STANDARD or self.outcome is Outcome.CHECKMATE:
            return None
        return claimable_draw(self._position, self._history[-1].repetitions)

    def _make(self, verdict: Verdict) -> None:
        move = verdict._legal_move
        if move is None:
            raise IllegalMove(verdict)
        san = write_san(self._rules, self._position, move)
        self._arrive(after(self._position, move), move, san)

    def _arrive(self, position: Position, move: Move | None, san: str) -> None:
        key = repetition_key(position)
        repetitions = 1 + sum(stage.key == key for stage in self._history)
        outcome = outcome_of(self._rules, position, repetitions)
        self._history += (Stage(position, key, repetitions, outcome, move, san),)


def perft(fen: str, depth: int) -> int:
    """Count the sequences of `depth` legal moves from a position: the usual test of chess rules."""
    if not isinstance(depth, int) or not 0 <= depth <= DEEPEST_PERFT:
        raise InputError(
            f"The depth must be a whole number from 0 to {DEEPEST_PERFT}, not {quote(depth)}."
        )
    return count_sequences(read_fen(fen), depth)
