"""A game: a rule set, and the positions that have stood so far."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from chesskit.rules import rule_sets
from chesskit.rules.castling import at_home
from chesskit.rules.colors import OPPONENT, WHITE, Color, parse_color
from chesskit.rules.fen import START, grid_of, lacks_castling_field, read_fen, write_fen
from chesskit.rules.game_view import NO_CASTLING_FIELD, GameView
from chesskit.rules.invented import with_invented
from chesskit.rules.moves import count_sequences, playable_moves
from chesskit.rules.notation import MoveList, is_half_a_move, judge_text
from chesskit.rules.outcome import Outcome, repetition_key
from chesskit.rules.paths import Move
from chesskit.rules.pgn import write_pgn, write_san
from chesskit.rules.pgn_reader import (
    BLACK_WINS,
    DRAW,
    UNFINISHED,
    WHITE_WINS,
    Pgn,
    read_pgn,
    starts_like_pgn,
)
from chesskit.rules.pieces import Kind
from chesskit.rules.position import Position, after, with_turn
from chesskit.rules.reasons import Reason, Refusal
from chesskit.rules.rule_sets import STANDARD, RuleSet
from chesskit.rules.squares import square_at
from chesskit.rules.verdict import IllegalMove, Verdict, judge, refuse
from chesskit.wording import SIZE_LIMIT, InputError, quote

DEEPEST_PERFT = 20


class Stage(NamedTuple):
    """A position in the game's history, and the move that led to it."""

    position: Position
    key: object
    outcome: Outcome | None
    move: Move | None
    san: str
    result: str = UNFINISHED  # what a PGN that ends here says, as after a resignation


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
        self._claimed: Outcome | None = None
        self._tags: dict[str, str] = {}
        self._set_up(START if fen is None else fen, first)

    @property
    def _position(self) -> Position:
        return self._history[-1].position

    @property
    def turn(self) -> Color:
        """Whose turn it is: "white" or "black"."""
        return self._position.turn

    @property
    def in_check(self) -> bool:
        return bool(self._rules.checkers(self._position))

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
        moves = [] if self.outcome else rule_sets.legal_moves(self._rules, self._position)
        return MoveList(
            sorted(moves), partial(judge_text, self._rules, self._position, self._kinds)
        )

    def judge(self, move: Move | str) -> Verdict:
        """Say whether a move is allowed, and why, without making it."""
        if isinstance(move, Move):
            start, target, promotion = move
            plain = Move(square_at(*start), square_at(*target), promotion)
            verdict = judge(self._rules, self._position, plain)
        else:
            verdict = judge_text(self._rules, self._position, self._kinds, move)
        if self.outcome:
            why = f"The game is over. {view_of(self).status}"
            over = Refusal(Reason.GAME_OVER, why, tuple(self._rules.checkers(self._position)))
            return refuse(
                self._rules, self._position, over, verdict._piece, verdict.target, verdict.start
            )
        if verdict.reason is Reason.CASTLING_RIGHT_LOST and lacks_castling_field(self._fen):
            stood_ready = set(verdict.squares) <= at_home(self._history[0].position.board)
            return replace(verdict, why=NO_CASTLING_FIELD) if stood_ready else verdict
        return verdict

    def play(self, move: Move | str) -> None:
        """Make a move, or those of a numbered list or a PGN. A refused move raises IllegalMove."""
        if isinstance(move, str) and (len(move) > SIZE_LIMIT or starts_like_pgn(move)):
            self.play_all(move)
        else:
            self._make(self.judge(move))

    def play_all(self, moves: str | Iterable[Move | str]) -> None:
        """Make every move of a list such as "1. e4 e5 2. Nf3", or none if one is refused."""
        if not isinstance(moves, Iterable):
            raise InputError(f'{quote(moves)} is not a list of moves, such as "1. e4 e5 2. Nf3".')
        tags, words, result, *_ = read_pgn(moves) if isinstance(moves, str) else Pgn({}, moves)
        before, length = vars(self).copy(), len(self._history)
        try:
            if "FEN" in tags:
                self._go_to(tags["FEN"])
            self._play_words(iter(words))
        except InputError:
            vars(self).update(before)
            self._take_back(length)
            raise
        self._tags = self._tags | tags
        if result != UNFINISHED:
            self._history[-1] = self._history[-1]._replace(result=result)

    def _play_words(self, words: Iterator[Move | str]) -> None:
        for word in words:
            move = f"{word} {next(words, '')}" if is_half_a_move(self._position, word) else word
            number = f"{self.turn.title()}'s move {self._position.move_number}"
            context = f"No moves were played: the list fails at {number}, {quote(move)}. "
            try:
                self._make(self.judge(move))
            except IllegalMove as error:
                raise IllegalMove(error.verdict, context) from None
            except InputError as error:
                raise InputError(f"{context}{error}") from None

    def undo(self) -> None:
        """Take back the last move, or the claim of a draw."""
        if self._claimed:
            self._claimed = None
        elif len(self._history) > 1:
            self._take_back(len(self._history) - 1)
        else:
            raise InputError("There is nothing to undo: no move has been played yet.")

    def claim_draw(self) -> None:
        """End the game as a draw, if `can_claim_draw`."""
        if not self._rules.claimable_draw:
            raise InputError(f"{self._rules} has no draws; play on, or start a new game.")
        if self.outcome:
            raise InputError(f"The game is over. {view_of(self).status}")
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
        view = view_of(self)
        if self.outcome is Outcome.CHECKMATE:
            result = BLACK_WINS if self.turn == WHITE else WHITE_WINS
        else:
            result = view.recorded_result if self.outcome in (None, Outcome.NO_MOVES) else DRAW
        return write_pgn(view.rules, view.start, view.moves, result, view.tags)

    def __str__(self) -> str:
        """The board in plain ASCII, with indexes above and left, and chess names around."""
        edge = "      +-----------------+"
        rows = [f"row {n} | {' '.join(row)} | {8 - n}" for n, row in enumerate(self.grid())]
        top, bottom = "column  0 1 2 3 4 5 6 7", "        a b c d e f g h"
        view = view_of(self)
        return "\n".join([top, edge, *rows, edge, bottom, *view.remarks, view.status])

    def __repr__(self) -> str:
        return f"<{self._rules}: {self.fen()}>"

    def __copy__(self) -> "Game":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _history=self._history.copy(), _seen=self._seen.copy())
        return twin

    def _claimable(self) -> Outcome | None:
        if self.outcome or not self._rules.claimable_draw:
            return None
        return self._rules.claimable_draw(self._position, self._seen[self._history[-1].key])

    def _set_up(self, fen: str, first: str | None = None) -> None:
        position = read_fen(fen, self._kinds)
        turn = position.turn if first is None else parse_color(first)
        self._fen = fen
        self._history: list[Stage] = []
        self._seen: Counter[object] = Counter()  # how often each position has stood
        self._arrive(with_turn(position, turn), None, "")

    def _go_to(self, fen: str) -> None:
        """Start where a PGN's FEN tag says, unless that would lose moves."""
        if write_fen(read_fen(fen, self._kinds)) == self.fen():
            return
        if len(self._history) > 1:
            raise InputError(
                "That game starts from another position, and this one is under way; "
                "play it in a new ck.Game()."
            )
        self._set_up(fen)

    def _make(self, verdict: Verdict) -> None:
        move = verdict._legal_move
        if move is None:
            raise IllegalMove(verdict)
        san = write_san(self._rules, self._position, move)
        self._arrive(after(self._position, move), move, san)

    def _arrive(self, position: Position, move: Move | None, san: str) -> None:
        key = repetition_key(position)
        self._seen[key] += 1
        stuck = not rule_sets.legal_moves(self._rules, position)
        outcome = self._rules.ending(position, stuck, self._seen[key])
        self._history.append(Stage(position, key, outcome, move, san))

    def _take_back(self, length: int) -> None:
        while len(self._history) > length:
            self._seen[self._history.pop().key] -= 1


def view_of(game: Game) -> GameView:
    """The game as it stands, for whatever shows it."""
    first, last = game._history[0], game._history[-1]
    return GameView(
        rules=game._rules,
        kinds=game._kinds,
        fen=game._fen,
        start=first.position,
        position=last.position,
        last_move=last.move,
        moves=tuple(stage.san for stage in game._history[1:]),
        outcome=game.outcome,
        can_claim_draw=game.can_claim_draw,
        tags=game._tags,
        recorded_result=last.result,
    )


def play_anyway(game: Game, move: Move) -> None:
    """Make a move that the rules refuse, to show what a wrong rule lets happen."""
    old = game._position
    board = {square: piece for square, piece in old.board.items() if square != move.start}
    board[move.target] = old.board[move.start]
    number = old.move_number + (old.turn != WHITE)
    position = Position(board, OPPONENT[old.turn], old.unmoved - {*move[:2]}, move_number=number)
    game._arrive(position, move, f"{move.start}-{move.target}??")


def perft(fen: str, depth: int) -> int:
    """Count the sequences of `depth` legal moves from a position: the usual test of chess rules."""
    if not isinstance(depth, int) or not 0 <= depth <= DEEPEST_PERFT:
        raise InputError(
            f"The depth must be a whole number from 0 to {DEEPEST_PERFT}, not {quote(depth)}."
        )
    return count_sequences(read_fen(fen), depth, playable_moves)
