"""Lesson 4d: objects, made with namedtuple."""

import chesskit as ck

from shared.pieces import Piece, as_piece
from shared.words import worked_out

PIECES = [Piece("king", "white", 5, 1), Piece("rook", "black", 1, 8), Piece("pawn", "white", 5, 2)]

EXERCISES = [
    ck.exercise(
        "square_of_piece",
        cases=[(piece,) for piece in PIECES],
        explain=worked_out(lambda piece: "The pair is this piece's own x, and then its y."),
        hints=["piece.x is the column.", "Return piece.x and piece.y, in parentheses."],
        compare="value",
    ),
    ck.exercise(
        "moved_to",
        cases=[(piece, x, y) for piece in PIECES for x, y in [(4, 3), (7, 6)]],
        explain=worked_out(
            lambda piece, x, y: (
                "The name and the color come from piece, and the square comes from x and y."
            )
        ),
        hints=[
            "Call Piece with four values: a name, a color, a column and a row.",
            "The first two come from piece, with a dot. The last two are the parameters.",
        ],
        compare="value",
        call=lambda function, piece, x, y: as_piece(function(piece, x, y)),
        mistakes={
            "The new piece is still on the old square. Use the parameters x and y.": (
                lambda piece, x, y: piece
            )
        },
    ),
    ck.exercise(
        "names_of_color",
        cases=[(PIECES[:count], color) for count in (3, 1, 0) for color in ("white", "black")],
        explain=worked_out(
            lambda pieces, color: f"Keep the name of each piece whose .color equals {color!r}."
        ),
        hints=[
            "Loop over pieces, and compare each one's .color with the parameter color.",
            "Append the piece's .name, and return the list after the loop.",
        ],
        compare="value",
        mistakes={
            "Your list holds the whole pieces. Append only their names.": (
                lambda pieces, color: [piece for piece in pieces if piece.color == color]
            )
        },
    ),
]
