"""The games that a `play` program is tried on, and the shortest game that leads to a move."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations, islice, product, zip_longest
from random import Random

from chesskit.rules.colors import WHITE, Color
from chesskit.rules.paths import Move
from chesskit.rules.pieces import PAWN, Piece
from chesskit.rules.position import Position
from chesskit.rules.rule_sets import SIMPLE, first_refusal, legal_moves
from chesskit.rules.squares import SQUARES, Square
from chesskit.teaching.programs.boards import START_BOARD
from chesskit.teaching.programs.judges import Plan
from chesskit.teaching.programs.transcript import distance

# Short games that try the usual faults. In "a2a2 a7a6" and "a2a5 a7a6", the second move shows
# whether a refused move costs the turn. The sign ` is the file to the left of a.
SHORT = [
    *["e2e5", "e2e4", "e2d3", "a1a3", "c1e3", "d1d3", "g1g3", "e1e3", "a1a2", "e4e5", "e7e6"],
    *["e2e3 e3e4", "e2e3 e7e6 e3e2", "e2e3 e7e6 d1h5 a7a6 h5f7", "a2a2 a7a6", "a2a5 a7a6"],
    *["g8f6", "g1f3 f3e5", "a1a0", "g1i2", "e9e8"],
    # These leave the board at each edge, where an index that wraps would find an empty square.
    *["b1a3 a7a6 a3`5", "g1h3 a7a6 h3i5", "e2e3 e7e6 g1e2 f8e7 e2f0"],
    "e2e3 e7e6 f1e2 g8e7 a2a3 e7f9",
]
TURNS, TRIES = 50, 8


def plan_of(first: Color, moves: str, takes_turns: bool = True) -> Plan:
    """The moves are written for White, and are mirrored if Black starts."""

    def square(text: str) -> Square:
        file, rank = ord(text[0]) - ord("`"), int(text[1])
        return Square(file, rank if first == WHITE else 9 - rank)

    played = [Move(square(move[:2]), square(move[2:])) for move in moves.split()]
    return Plan(first, played, takes_turns)


def _trait(position: Position, move: Move) -> object:
    """Group the moves that most programs handle alike: same piece, same step, same blocker."""
    piece, refusal = position.board[move.start], first_refusal(SIMPLE, position, move)
    right, up = move.target.file - move.start.file, move.target.rank - move.start.rank
    blocker = refusal and [distance(move.start, square) for square in refusal.squares[:1]]
    return piece if piece.kind is PAWN else piece.kind, right, up, str(blocker)


def long_games(start: Plan, is_wanted: Callable[[Piece, bool], bool]) -> Iterator[Plan]:
    """Yield games in which each turn tries wrong moves of one piece, and then a right one.

    The least tried moves come first. `is_wanted(piece, is_legal)` says whether the next game may
    have that piece's legal moves, or its illegal ones.
    """
    random, tried = Random(8), Counter[object]()

    def choose(position: Position, moves: list[Move], count: int) -> list[Move]:
        random.shuffle(moves)
        traits = {move: _trait(position, move) for move in moves}
        moves.sort(key=lambda move: 6 * tried[traits[move]] + (count > 1) * distance(*move.squares))
        tried.update(traits[move] for move in moves[:count])
        return moves[:count]

    while True:
        position, moves = Position(START_BOARD, start.first), []
        for _ in range(TURNS):
            legal = sorted(legal_moves(SIMPLE, position))
            wanted = [move for move in legal if is_wanted(position.board[move.start], True)]
            kinds = {move: position.board[move.start].kind for move in wanted}
            rarest = min(kinds.values(), key=tried.__getitem__, default=None)
            tried[rarest] += 1
            for move in choose(position, [move for move in wanted if kinds[move] is rarest], 1):
                others = [Move(move.start, at) for at in SQUARES if at not in position.board]
                tries = TRIES if is_wanted(position.board[move.start], False) else 0
                moves += [*choose(position, [m for m in others if m not in legal], tries), move]
                position = start.after(position, move)
        yield start._replace(moves=moves)


def cut(plan: Plan, start: int, end: int) -> Plan:
    """Keep the moves from `start` to `end`, and before them only the legal ones."""
    before = [move for _, move, is_legal in islice(plan.steps(), max(start, 0)) if is_legal]
    return plan._replace(moves=[*before, *plan.moves[max(start, 0) : end]])


def _spare(moves: list[Move]) -> list[list[Move]]:
    """List ways to shorten a side's moves: drop two steps of a piece, the last two, or any one."""
    places = range(len(moves))[::-1]
    chains = [(a, b) for b, a in combinations(places, 2) if moves[a].target == moves[b].start]
    gaps = [*chains, tuple(places[:2]), *((at,) for at in places)]
    return [[move for at, move in enumerate(moves) if at not in gap] for gap in gaps if gap]


def shortest(plan: Plan) -> Plan:
    """Leave out moves of both sides, for as long as the last move has the same trait."""
    *_, (position, last, _) = plan.steps()
    if not (plan.takes_turns and last and last.start in position.board and last.target.on_board):
        return plan
    moves = [move for move in plan.moves[:-1] if move]
    for ours, theirs in product(_spare(moves[::2]), _spare(moves[1::2])):
        if len(ours) - len(theirs) != len(moves) % 2:
            continue
        shorter = [*(move for pair in zip_longest(ours, theirs) for move in pair if move), last]
        steps = Plan(plan.first, shorter).steps()
        if all(is_legal for *_, is_legal in islice(steps, len(shorter) - 1)):
            there, piece = next(steps)[0], position.board[last.start]
            is_there = there.board.get(last.start) is piece
            if is_there and _trait(there, last) == _trait(position, last):
                return shortest(Plan(plan.first, shorter))
    return plan
