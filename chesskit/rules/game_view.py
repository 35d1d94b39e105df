"""A game at one moment, read-only, and what there is to say about it."""

import textwrap
from typing import NamedTuple

from chesskit.rules.attacks import attackers
from chesskit.rules.castling import at_home
from chesskit.rules.colors import OPPONENT, WHITE
from chesskit.rules.fen import START, lacks_castling_field, write_fen
from chesskit.rules.outcome import Outcome
from chesskit.rules.paths import Move
from chesskit.rules.pgn_reader import BLACK_WINS, DRAW, WHITE_WINS
from chesskit.rules.pieces import Kind
from chesskit.rules.position import Position, with_turn
from chesskit.rules.reasons import name_pieces
from chesskit.rules.rule_sets import STANDARD, RuleSet
from chesskit.rules.squares import Square
from chesskit.wording import listing, shorten

NO_CASTLING_FIELD = (
    "This FEN has no castling field, so it gives no castling rights; "
    "to allow castling, end it with the side to move and the rights, as in w KQkq."
)

RECORDED = {
    WHITE_WINS: "The record ends here: White won. ",
    BLACK_WINS: "The record ends here: Black won. ",
    DRAW: "The record ends here, in a draw. ",
}


class GameView(NamedTuple):
    rules: RuleSet
    kinds: tuple[Kind, ...]
    fen: str  # the start, as it was given
    start: Position
    position: Position
    last_move: Move | None
    moves: tuple[str, ...]  # in SAN
    outcome: Outcome | None
    can_claim_draw: bool
    tags: dict[str, str]  # those of the PGN that it was read from
    recorded_result: str  # the same, if that PGN ends at this position

    @property
    def status(self) -> str:
        turn, opponent = self.position.turn.title(), OPPONENT[self.position.turn].title()
        if self.outcome:
            return str(self.outcome.value).format(turn=turn, opponent=opponent)
        check = ", and in check" if self.rules.checkers(self.position) else ""
        claim = " A draw can be claimed." if self.can_claim_draw else ""
        return f"{RECORDED.get(self.recorded_result, '')}{turn} to move{check}.{claim}"

    @property
    def players(self) -> str:
        names = {side: self.tags.get(side, "").strip("? ") for side in ("White", "Black")}
        named = [f"{side}: {shorten(name)}." for side, name in names.items() if name]
        return " ".join(named).replace('\\"', '"')

    @property
    def move_list(self) -> str:
        """For example "1. e4 e5 2. Nf3", or "1... e5 2. Nf3" when Black starts."""
        words = []
        for count, san in enumerate(self.moves, start=0 if self.start.turn == WHITE else 1):
            if count % 2 == 0:
                words.append(f"{self.start.move_number + count // 2}.")
            elif not words:
                words.append(f"{self.start.move_number}...")
            words.append(san)
        return " ".join(words)

    @property
    def pgn(self) -> str:
        if self.outcome is Outcome.CHECKMATE:
            result = BLACK_WINS if self.position.turn == WHITE else WHITE_WINS
        else:
            result = self.recorded_result if self.outcome in (None, Outcome.NO_MOVES) else DRAW
        tags = {"Event": self.rules.name, "Site": "?", "Date": "????.??.??", "Round": "?"}
        tags |= {"White": "?", "Black": "?", "Result": result}
        tags |= {tag: self.tags[tag] for tag in self.tags if tag not in ("Result", "SetUp", "FEN")}
        if self.rules is not STANDARD:
            tags["Event"] = self.rules.name  # nothing else tells by which rules to read the text
        if write_fen(self.start) != START:
            tags |= {"SetUp": "1", "FEN": write_fen(self.start)}
        header = "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items())
        text = f"{self.move_list} {result}".strip()
        return f"{header}\n{textwrap.fill(text, width=79, break_on_hyphens=False)}\n\n"

    @property
    def remarks(self) -> list[str]:
        """What may surprise in a position that was set up. After a move there is nothing."""
        if self.moves:
            return []
        remarks, start = [], self.start
        if self.outcome is Outcome.CHECKMATE:
            remarks.append(
                f"The game is over before its first move: {self._check(start)}, and no move "
                "ends the check. To play, change the position or how a piece moves."
            )
        elif check := self._check(with_turn(start, OPPONENT[start.turn])):
            remarks.append(
                f"No real game reaches this position: it is {start.turn.title()}'s turn, "
                f"but {check}. A king is never captured."
            )
        if at_home(start.board) and not self.rules.is_casual and lacks_castling_field(self.fen):
            remarks.append(NO_CASTLING_FIELD)
        return remarks

    def _check(self, position: Position) -> str:
        if not (kings := checked_kings(self.rules, position)):
            return ""
        enemies = name_pieces(position.board, self.rules.checkers(position))
        return f"the {position.turn} king on {listing(kings)} is in check from {enemies}"


def checked_kings(rules: RuleSet, position: Position) -> list[Square]:
    if not rules.checkers(position):
        return []
    return [king for king in sorted(position.kings) if attackers(position, {king})]
