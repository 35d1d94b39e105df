"""A diagram: what a picture of a board shows, as a plain value."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from chesskit.rules.fen import EMPTY
from chesskit.rules.game import Game, view_of
from chesskit.rules.game_view import checked_kings
from chesskit.rules.names import PLACE_IT, advising, parse_placed
from chesskit.rules.pieces import KINDS, Piece, PlacedPiece, pieces_by_letter
from chesskit.rules.position import Position
from chesskit.rules.rule_sets import RuleSet, legal_moves
from chesskit.rules.squares import GRID, SIZE, Square, SquareLike, parse_square
from chesskit.rules.verdict import Verdict
from chesskit.wording import InputError, quote, unknown


class Meaning(NamedTuple):
    words: str  # what a screen reader says
    shape: str = ""  # how a caption refers to it
    sign: str = ""  # what stands for it in a terminal


# The marks are listed from the bottom layer to the top.
MARKS = {
    "last": Meaning("last move"),
    "selected": Meaning("selected"),
    "check": Meaning("in check"),
    "white_attack": Meaning("attacked by White"),
    "black_attack": Meaning("attacked by Black"),
    "blocks": Meaning("in the way"),
    "star": Meaning("star"),
    "reachable": Meaning("reachable", "dot", "+"),
    "allowed": Meaning("allowed", sign="+"),
    "refused": Meaning("refused", sign="x"),
    "extra": Meaning("wrongly allowed", "cross", "!"),
    "missed": Meaning("missed", "question mark", "?"),
    "blame": Meaning("to blame", "warning sign", "*"),
}


@dataclass(init=False, repr=False)
class Diagram:
    """Pieces, marks and labels on a board. `left_out` tells what didn't fit on it.

    Diagram(["knight d4", "black pawn c6"], marks={"star": ["e6"]}, labels={"a1": 2})
    """

    pieces: dict[Square, Piece]
    marks: dict[str, frozenset[Square]]
    labels: dict[Square, object]
    left_out: list[str] = field(compare=False)

    def __init__(
        self,
        pieces: Iterable[PlacedPiece | str] | Game = (),
        *,
        marks: Mapping[str, Iterable[SquareLike]] | None = None,
        labels: Mapping[Any, object] | Iterable[tuple[SquareLike, object]] = (),
    ) -> None:
        if isinstance(pieces, Game):
            pieces = [PlacedPiece(p, at) for at, p in view_of(pieces).position.board.items()]
        with advising(PLACE_IT):
            placed = [parse_placed(entry) for entry in _several(pieces)]
        # Of the pieces on one square, the last is drawn.
        top = {square: index for index, (_, square) in enumerate(placed) if square.on_board}
        self.pieces = {square: placed[index].piece for square, index in top.items()}
        self.left_out = [
            f"the {entry!r} ({'under another piece' if entry.square.on_board else 'off the board'})"
            for index, entry in enumerate(placed)
            if top.get(entry.square) != index
        ]
        self.marks = {}
        for mark, squares in _as_dict(marks or {}, 'marks={"star": ["e6"]}').items():
            if mark not in MARKS:
                raise unknown(mark, "mark", MARKS)
            if on_board := self._on_board("mark", map(parse_square, _several(squares))):
                self.marks[mark] = frozenset(on_board)
        texts = {parse_square(s): text for s, text in _as_dict(labels, 'labels={"a1": 2}').items()}
        self.labels = {s: texts[s] for s in self._on_board("label", texts) if texts[s] is not None}

    def _on_board(self, what: str, squares: Iterable[Square]) -> list[Square]:
        squares = list(squares)
        self.left_out += [f"the {what} at {s} (off the board)" for s in squares if not s.on_board]
        return [square for square in squares if square.on_board]

    def __repr__(self) -> str:
        counts = {"pieces": self.pieces, **self.marks, "labels": self.labels}
        return f"<Diagram: {', '.join(f'{len(v)} {k}' for k, v in counts.items() if v) or 'empty'}>"


def marks_on(diagram: Diagram, square: Square) -> list[str]:
    return [mark for mark in MARKS if square in diagram.marks.get(mark, ())]


def legend(diagram: Diagram) -> str:
    meanings = [meaning for mark, meaning in MARKS.items() if mark in diagram.marks]
    return "; ".join(f"{shape}: {words}" for words, shape, _ in meanings if shape)


def board_text(diagram: Diagram) -> str:
    """The board for a terminal. Each square shows its piece, and a sign for its top mark."""
    rows, used = [], dict[str, str]()
    for squares in GRID:
        cells = []
        for square in squares:
            top = [MARKS[mark] for mark in marks_on(diagram, square) if MARKS[mark].sign][-1:]
            used |= {meaning.sign: meaning.words for meaning in top}
            sign, piece = "".join(meaning.sign for meaning in top), diagram.pieces.get(square)
            cells.append(f"{piece.letter}{sign}" if piece else sign or EMPTY)
        rows.append(f"  {squares[0].rank}  " + " ".join(cell.ljust(2) for cell in cells).rstrip())
    key = "   ".join(f"{sign} {words}" for sign, words in sorted(used.items()))
    return "\n".join([*rows, "     a  b  c  d  e  f  g  h", f"  {key}"]).rstrip()


def with_marks(diagram: Diagram, marks: Mapping[str, Iterable[Square]]) -> Diagram:
    marked = copy(diagram)
    marked.marks = diagram.marks | {mark: frozenset(squares) for mark, squares in marks.items()}
    return marked


def squares_that_differ(one: Diagram, other: Diagram) -> set[Square]:
    squares = {square for square, _ in one.pieces.items() ^ other.pieces.items()}
    for mark in one.marks.keys() | other.marks.keys():
        squares |= one.marks.get(mark, frozenset()) ^ other.marks.get(mark, frozenset())
    return squares


def position_diagram(position: Position, marks: Mapping[str, Iterable[Square]]) -> Diagram:
    return Diagram([PlacedPiece(p, square) for square, p in position.board.items()], marks=marks)


def selection_marks(rules: RuleSet, position: Position, start: Square) -> dict[str, list[Square]]:
    moves = legal_moves(rules, position) if start.on_board else []
    return {"selected": [start], "reachable": [m.target for m in moves if m.start == start]}


def verdict_marks(verdict: Verdict) -> dict[str, list[Square]]:
    return {"allowed" if verdict else "refused": [verdict.target], "blame": [*verdict.squares]}


def comparison_marks(start: Any, right: set[Any], given: set[Any]) -> dict[str, set[Any]]:
    """A learner's squares, marked as right, wrongly allowed or missed."""
    return {
        "selected": {start},
        "reachable": right & given,
        "extra": given - right,
        "missed": right - given,
    }


def diagram_of(thing: object) -> Diagram:
    """The diagram of a game, a verdict, placed pieces, or a grid like Game.grid()."""
    if isinstance(thing, Diagram):
        return thing
    if isinstance(thing, Game):
        view = view_of(thing)
        last = view.last_move.squares if view.last_move else ()
        check = checked_kings(view.rules, view.position)
        return position_diagram(view.position, {"last": last, "check": check})
    if isinstance(thing, Verdict):
        marks = verdict_marks(thing)
        if thing.start:
            marks |= selection_marks(thing._rules, thing._position, thing.start)
        return position_diagram(thing._position, marks)
    if not isinstance(thing, Iterable):
        raise InputError(
            f"Can't draw {quote(thing)}; give a game, a verdict, a diagram, an 8 by 8 grid "
            'or pieces such as ["knight d4"].'
        )
    items = _several(thing)
    if items and all(isinstance(item, Square) for item in items):
        return Diagram(marks={"reachable": items})
    if items and all(isinstance(item, list) for item in items):
        return _grid_diagram(items)
    return Diagram(items)


def _grid_diagram(grid: list[list[object]]) -> Diagram:
    if [len(row) for row in grid] != [SIZE] * SIZE:
        raise InputError("A grid needs 8 rows of 8 squares each; check the lengths of your lists.")
    letters = pieces_by_letter(KINDS)
    pieces, labels = [], {}
    for squares, row in zip(GRID, grid, strict=True):
        for square, cell in zip(squares, row, strict=True):
            if isinstance(cell, str) and cell in letters:
                pieces.append(PlacedPiece(letters[cell], square))
            elif cell != EMPTY:
                labels[square] = cell
    return Diagram(pieces, labels=labels)


def _several(items: Any) -> list[Any]:
    """One piece or square may be given without a list around it."""
    is_pair = isinstance(items, tuple) and [type(item) for item in items] == [int, int]
    is_one = is_pair or isinstance(items, str | PlacedPiece) or not isinstance(items, Iterable)
    return [items] if is_one else list(items)


def _as_dict(pairs: Any, example: str) -> dict[Any, Any]:
    try:
        return dict(pairs)
    except (TypeError, ValueError):
        raise InputError(f"{quote(pairs)} is not a dict; write it like {example}.") from None
