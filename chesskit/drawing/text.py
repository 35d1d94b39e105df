"""A diagram in words, and as a board for a terminal."""

from chesskit.drawing.diagram import MARKS, Diagram, marks_on
from chesskit.rules.fen import EMPTY
from chesskit.rules.squares import GRID


def legend(diagram: Diagram) -> str:
    meanings = [meaning for mark, meaning in MARKS.items() if mark in diagram.marks]
    return "; ".join(f"{shape}: {words}" for words, shape, _ in meanings if shape)


def board_text(diagram: Diagram) -> str:
    """Each square as its piece, and a sign for its mark."""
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
