"""A game: a rule set, and the positions that have stood so far."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace

from chesskit.rules import rule_sets
from chesskit.rules.castling import at_home
from chesskit.rules.colors import OPPONENT, WHITE, Color, parse_color
from chesskit.rules.fen import START, grid_of, lacks_castling_field, read_fen, write_fen
from chesskit.rules.game_view import NO_CASTLING_FIELD, GameView
from chesskit.rules.invented import with_invented
from chesskit.rules.moves import count_sequences
from chesskit.rules.notation import is_half_a_move, judge_text, plain_move, write_san
from chesskit.rules.outcome import Outcome, is_repeated
from chesskit.rules.paths import Move
from chesskit.rules.pgn_reader import UNFINISHED, Pgn, read_pgn, starts_like_pgn
from chesskit.rules.pieces import Kind
from chesskit.rules.position import Position, after, with_turn
from chesskit.rules.reasons import Reason
from chesskit.rules.rule_sets import STANDARD, RuleSet
from chesskit.rules.verdict import IllegalMove, Verdict, judge
from chesskit.wording import SIZE_LIMIT, InputError, quote

DEEPEST_PERFT = 20
AT_THE_START = read_fen(START)


@dataclass(slots=True)
class Stage:
    """One moment of a game. A search makes millions, so each part is worked out only when asked."""

    before: Position
    move: Move | None  # None at the start, and for the claim of a draw
    position: Position | None = None  # the one that the move led to
    listed: Sequence[Move] = ()  # the legal moves there, which need no second look
    is_judged: bool = False  # whether `outcome` has been worked out
    outcome: Outcome | None = None
    san: str = ""
    result: str = UNFINISHED  # what a PGN that ends here says, as after a resignation


class MoveList(list[Move]):
    """The legal moves of a position. `in` takes a move typed in any way: `"Nf3" in moves`."""

    __slots__ = ("_setting",)
    _setting: tuple[RuleSet, Position, tuple[Kind, ...]]

    def __contains__(self, move: object) -> bool:
        if isinstance(move, str) and not isinstance(move, Move):
            rules, position, kinds = self._setting
            try:
                move = (
                    plain_move(rules, position, move)
                    or judge_text(rules, position, kinds, move)._legal_move
                )
            except InputError:
                return False
        return super().__contains__(move)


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
        self._tags: dict[str, str] = {}
        self._was_listed = False  # whether `legal_moves` was called since the last new outcome
        self._set_up(START if fen is None else fen, first)

    @property
    def _position(self) -> Position:
        stage = self._history[-1]
        if stage.position is None:
            stage.position = after(stage.before, stage.move) if stage.move else stage.before
        return stage.position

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
        stage = self._history[-1]
        if not stage.is_judged:
            position = self._position
            # A search seldom wants this position's moves. A loop that plays a game always does.
            is_searching, self._was_listed = not self._was_listed, False
            can_move = is_searching and rule_sets.surely_can_move(self._rules, position)
            self._judge_ending(position, not (can_move or self._list_moves(position)))
        return stage.outcome

    @property
    def can_claim_draw(self) -> bool:
        """Whether this position has stood three times, or fifty moves have passed."""
        return self._claimable() is not None

    def legal_moves(self) -> list[Move]:
        """Every move that `judge` accepts, ordered by starting square."""
        stage, position, self._was_listed = self._history[-1], self._position, True
        moves = MoveList(stage.listed or self._list_moves(position))
        if not stage.is_judged:
            self._judge_ending(position, not moves)
        if stage.outcome:
            moves.clear()
        moves.sort()
        moves._setting = self._rules, position, self._kinds
        return moves

    def judge(self, move: Move | str) -> Verdict:
        """Say whether a move is allowed, and why, without making it."""
        if isinstance(move, str) and not isinstance(move, Move):
            move = plain_move(self._rules, self._position, move) or move
        if isinstance(move, Move):
            verdict = judge(self._rules, self._position, move)
        else:
            verdict = judge_text(self._rules, self._position, self._kinds, move)
        if self.outcome:
            why = f"The game is over. {view_of(self).status}"
            blamed = tuple(self._rules.checkers(self._position))
            return replace(
                verdict, reason=Reason.GAME_OVER, why=why, squares=blamed, _legal_move=None
            )
        if verdict.reason is Reason.CASTLING_RIGHT_LOST and lacks_castling_field(self._fen):
            stood_ready = set(verdict.squares) <= at_home(self._history[0].before.board)
            return replace(verdict, why=NO_CASTLING_FIELD) if stood_ready else verdict
        return verdict

    def play(self, move: Move | str) -> None:
        """Make a move, or those of a numbered list or a PGN. A refused move raises IllegalMove."""
        stage = self._history[-1]
        if type(move) is Move and move in stage.listed and not stage.outcome:
            self._history.append(Stage(self._position, move))
        elif isinstance(move, str) and (len(move) > SIZE_LIMIT or starts_like_pgn(move)):
            self.play_all(move)
        elif not self._play_plain(move):
            self._make(self.judge(move))

    def play_all(self, moves: str | Iterable[Move | str]) -> None:
        """Make every move of a list such as "1. e4 e5 2. Nf3", or none if one is refused."""
        if not isinstance(moves, Iterable):
            raise InputError(f'{quote(moves)} is not a list of moves, such as "1. e4 e5 2. Nf3".')
        tags, words, result, *_ = read_pgn(moves) if isinstance(moves, str) else Pgn({}, moves)
        before = vars(copy(self))
        try:
            if "FEN" in tags:
                self._go_to(tags["FEN"])
            self._play_words(iter(words))
        except InputError:
            vars(self).update(before)
            raise
        self._tags = self._tags | tags
        if result != UNFINISHED:
            # A copy of the game may share the stage, so this one gets its own.
            self._history[-1] = replace(self._history[-1], result=result)

    def undo(self) -> None:
        """Take back the last move, or the claim of a draw."""
        if len(self._history) == 1:
            raise InputError("There is nothing to undo: no move has been played yet.")
        self._history.pop()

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
        self._history.append(Stage(self._position, None, is_judged=True, outcome=self._claimable()))

    def grid(self) -> list[list[str]]:
        """The board as grid[row][column], with a8 at [0][0]. "K" is white, "k" black, "." empty."""
        return grid_of(self._position.board)

    def fen(self) -> str:
        return write_fen(self._position)

    def pgn(self) -> str:
        return view_of(self).pgn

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
        vars(twin).update(vars(self), _history=self._history.copy())
        return twin

    def __deepcopy__(self, memo: object) -> "Game":
        return copy(self)  # all that the two then share never changes

    def _claimable(self) -> Outcome | None:
        if self.outcome or not self._rules.claimable_draw:
            return None
        return self._rules.claimable_draw(self._position, self._repetitions())

    def _set_up(self, fen: str, first: str | None = None) -> None:
        position = AT_THE_START if fen is START else read_fen(fen, self._kinds)
        turn = position.turn if first is None else parse_color(first)
        self._fen = fen
        self._history = [Stage(with_turn(position, turn), None)]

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

    def _play_words(self, words: Iterator[Move | str]) -> None:
        for word in words:
            if self._play_plain(word):
                continue
            move = f"{word} {next(words, '')}" if is_half_a_move(self._position, word) else word
            try:
                self._make(self.judge(move))
            except InputError as error:
                number = f"{self.turn.title()}'s move {self._position.move_number}"
                context = f"No moves were played: the list fails at {number}, {quote(move)}. "
                if isinstance(error, IllegalMove):
                    raise IllegalMove(error.verdict, context) from None
                raise InputError(f"{context}{error}") from None

    def _play_plain(self, text: object) -> bool:
        """The quick way to play a typed move. Whatever it doesn't play is left to `judge`."""
        position, stage = self._position, self._history[-1]
        move = plain_move(self._rules, position, text) if isinstance(text, str) else None
        if move and not stage.is_judged:
            self._judge_ending(position, is_stuck=False)
        if not move or stage.outcome:
            return False
        self._history.append(Stage(position, move))
        return True

    def _make(self, verdict: Verdict) -> None:
        if verdict._legal_move is None:
            raise IllegalMove(verdict)
        self._history.append(Stage(self._position, verdict._legal_move))

    def _list_moves(self, position: Position) -> list[Move]:
        self._history[-1].listed = moves = self._rules.list_moves(position, position.friends)
        return moves

    def _judge_ending(self, position: Position, is_stuck: bool) -> None:
        stage = self._history[-1]
        # A position can come back every fourth turn, so its fifth time takes sixteen.
        may_repeat = position.halfmove_clock >= 16 and self._rules.claimable_draw
        repetitions = self._repetitions() if may_repeat else 1
        stage.outcome, stage.is_judged = self._rules.ending(position, is_stuck, repetitions), True

    def _repetitions(self) -> int:
        """How often this position has stood. None from before a capture or a pawn move returns."""
        position, count = self._position, 1
        for stage in self._history[-2 : -position.halfmove_clock - 1 : -2]:
            if stage.move and stage.before.board == position.board:
                count += is_repeated(position, stage.before)
        return count


def view_of(game: Game) -> GameView:
    """The game as it stands, for whatever shows it."""
    played = [stage for stage in game._history if stage.move]
    for stage in played:
        if stage.move and not stage.san:
            stage.san = write_san(game._rules, stage.before, stage.move)
    return GameView(
        rules=game._rules,
        kinds=game._kinds,
        fen=game._fen,
        start=game._history[0].before,
        position=game._position,
        last_move=played[-1].move if played else None,
        moves=tuple(stage.san for stage in played),
        outcome=game.outcome,
        can_claim_draw=game.can_claim_draw,
        tags=game._tags,
        recorded_result=game._history[-1].result,
    )


def play_anyway(game: Game, move: Move) -> None:
    """Make a move that the rules refuse, to show what a wrong rule lets happen."""
    old = game._position
    board = {square: piece for square, piece in old.board.items() if square != move.start}
    board[move.target] = old.board[move.start]
    number = old.move_number + (old.turn != WHITE)
    unmoved = old.unmoved - {*move.squares}
    position = Position(board, OPPONENT[old.turn], unmoved, move_number=number)
    game._history.append(Stage(old, move, position, san=f"{move.start}-{move.target}??"))


def perft(fen: str, depth: int) -> int:
    """Count the sequences of `depth` legal moves from a position: the usual test of chess rules."""
    if not isinstance(depth, int) or not 0 <= depth <= DEEPEST_PERFT:
        raise InputError(
            f"The depth must be a whole number from 0 to {DEEPEST_PERFT}, not {quote(depth)}."
        )
    return count_sequences(read_fen(fen), depth)
