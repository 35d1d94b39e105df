"""Reading the boards that a program prints. The starting position tells how it draws them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import product
from typing import NamedTuple

from chesskit.drawing.diagram import Diagram
from chesskit.rules.colors import COLORS, Color
from chesskit.rules.fen import START, read_fen
from chesskit.rules.pieces import KINDS, KING, Piece, PlacedPiece, piece_of
from chesskit.rules.position import Board
from chesskit.rules.squares import GRID, SIZE, Square
from chesskit.teaching.programs.transcript import NAME, says

Row = tuple[str, ...]  # a symbol for each piece, and "" for an empty square
Grid = tuple[Row, ...]
Split = Callable[[str], list[str]]

START_BOARD = read_fen(START, KINDS).board
BARS = r"|\u2502\u2503\u2551"
FRAME = rf"[{BARS}\[\](){{}},:'\"]"
WORD = r"(?:[^\W_]|[\u2654-\u265f])+"
LABELS = re.compile(r"(?i)^\W*(row|rank)?\s*\d(?!\w)[.):]?|(?<!\w)\d[^\w.]*$")
QUEEN_SYMBOL = r"q|\u2655|\u265b"
SIDE = r"(?:white|black|w|b)"
TWO_WORDS = re.compile(
    rf"(?i)\b({SIDE})\W{{1,2}}({NAME.pattern})|({NAME.pattern})\W{{1,2}}({SIDE})\b"
)
# A line's cells lie between bars or commas, or between spaces, or are single characters.
SPLITS: list[Split] = [
    lambda line: re.split(rf"[{BARS},;]|\t+|[\])] *[\[(]", line),
    lambda line: re.sub(FRAME, " ", TWO_WORDS.sub(r"\1\2\3\4", line)).split(),
    lambda line: re.sub(FRAME, " ", line).split(),
    lambda line: list(re.sub(rf"{FRAME}|\s", "", line)),
]


class View(NamedTuple):
    """How one program draws a board."""

    split: Split
    stride: int  # lines from one row to the next
    symbols: Mapping[Piece, str]
    empties: frozenset[str] = frozenset([""])
    squares: tuple[tuple[Square, ...], ...] = GRID

    def draw(self, board: Board) -> Grid:
        cells = {square: self.symbols[piece] for square, piece in board.items()}
        return tuple(tuple(cells.get(square, "") for square in row) for row in self.squares)

    def read(self, page: str) -> list[Grid]:
        """Find the boards on a page, in order. If two overlap, the one with more pieces counts."""
        known = {symbol: symbol for symbol in self.symbols.values()}
        known |= dict.fromkeys(self.empties, "")
        rows = [_row(self.split, line) for line in page.split("\n")]
        rows = [tuple(known[c] for c in row) if known.keys() >= set(row) else () for row in rows]
        grids = dict(_windows(rows, self.stride))
        pieces = {top: _count(grid) for top, grid in grids.items()}
        tops: list[int] = []
        for top in sorted(grids, key=lambda top: -pieces[top]):
            if pieces[top] >= SIZE and all(abs(top - t) > 7 * self.stride for t in tops):
                tops.append(top)
        return [grids[top] for top in sorted(tops)]

    def shows(self, board: Board, grids: list[Grid]) -> bool:
        """Whether the last grid shows this board, perhaps turned around for the next player."""
        due = self.draw(board)
        turned = [tuple(row[::way] for row in due[::-1]) for way in (1, -1)]
        return any(grid in (due, *turned) for grid in grids[-1:])

    def swapped_colors(self) -> list[Color]:
        """The colors whose queen starts on the king's square."""
        return [c for c in COLORS if says(QUEEN_SYMBOL, self.symbols[piece_of(KING, c)])]

    def diagram(self, grid: Grid, right: Board) -> Diagram:
        """Draw a printed board and mark its wrong squares. A symbol may mean several pieces."""
        meanings = {symbol: piece for piece, symbol in self.symbols.items()}
        pieces, wrong = [], []
        for square, cell, due in zip(
            *(sum(g, ()) for g in (self.squares, grid, self.draw(right))), strict=True
        ):
            if cell:
                pieces.append(PlacedPiece(right[square] if cell == due else meanings[cell], square))
            if cell != due:
                wrong.append(square)
        return Diagram(pieces, marks={"blame": wrong})


def _row(split: Split, line: str) -> Row:
    cells = split(line)
    return tuple("".join(re.findall(WORD, cell)) for cell in cells) if len(cells) == SIZE else ()


def _windows(rows: list[Row], stride: int) -> Iterator[tuple[int, Grid]]:
    for top in range(len(rows) - 7 * stride):
        if all(grid := tuple(rows[top : top + SIZE * stride : stride])):
            yield top, grid


def _cut(split: Split, has_labels: bool, skipped: int, line: str) -> list[str]:
    return split(LABELS.sub("", line) if has_labels else line)[skipped : skipped + SIZE]


def _by_place(first: float, pitch: int, line: str) -> list[str]:
    """Where empty squares are blank, only its place in the line tells a piece's column."""
    cells = [""] * SIZE
    for word in re.finditer(WORD, line.expandtabs()):
        if 0 <= (column := round((sum(word.span()) / 2 - first) / pitch)) < SIZE:
            cells[column] += word[0]
    return cells


def _splits(lines: list[str]) -> Iterator[Split]:
    for split, has_labels, skipped in product(SPLITS, (False, True), range(3)):
        yield partial(_cut, split, has_labels, skipped)
    for line in lines:
        words = list(re.finditer(WORD, line.expandtabs()))
        counts = Counter(word[0] for word in words)
        if pawns := [word for word in words if counts[word[0]] == SIZE]:
            each = len(pawns) // SIZE
            middle = (pawns[0].start() + pawns[each - 1].end()) / 2
            yield partial(_by_place, middle, pawns[each].start() - pawns[0].start())


def _is_a_start(grid: Grid) -> bool:
    pieces = {cell for row in (*grid[:2], *grid[6:]) for cell in row}
    return (
        "" not in pieces
        and not pieces & {cell for row in grid[2:6] for cell in row}
        and all(len(set(grid[row])) == 1 and grid[row] != grid[3] for row in (1, 6))
        and all(grid[row][:3] == grid[row][:4:-1] for row in (0, 7))
    )


def _letters(line: str) -> list[str]:
    """Take a line's last eight symbols. One more may come first, such as the dot in "1."."""
    cells = re.sub(rf"(?i)row|rank|{FRAME}|[\s\d]", "", line)
    return list(cells[-SIZE:]) if len(cells) <= SIZE + 1 else []


def letter_view(page: str) -> View | None:
    """Find the view of a board drawn with the lessons' letters, whatever its frame and labels."""
    letters = {piece: piece.letter for piece in START_BOARD.values()}
    views = [view for stride in (1, 2, 3) if (view := View(_letters, stride, letters)).read(page)]
    return max(views, key=lambda view: _count(view.read(page)[0]), default=None)


def _count(grid: Grid) -> int:
    return sum(cell != "" for row in grid for cell in row)


def learn_views(page: str) -> list[View]:
    """Learn two views from a starting position: with White at the bottom, and at the top."""
    lines = page.split("\n")[-200:]
    for split in _splits(lines):
        rows = [_row(split, line) for line in lines]
        for stride in range(1, 6):
            for _, grid in _windows(rows, stride):
                if _is_a_start(grid):
                    return [_view(split, stride, grid, GRID[::way]) for way in (1, -1)]
    return []


def _view(split: Split, stride: int, grid: Grid, squares: tuple[tuple[Square, ...], ...]) -> View:
    if says(QUEEN_SYMBOL, grid[0][4]):  # the board is seen from Black's side, or mirrored
        squares = tuple(row[::-1] for row in squares)
    cells = dict(zip(sum(squares, ()), sum(grid, ()), strict=True))
    symbols = {piece: cells[square] for square, piece in START_BOARD.items()}
    return View(split, stride, symbols, frozenset(sum(grid[2:6], ("",))), squares)
