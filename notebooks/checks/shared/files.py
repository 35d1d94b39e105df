"""Piece files for the exercises that read one."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from shared.aliases import Function

FILES = [
    "King, black, a, 1\n",
    "Queen, white, d, 1\nKnight, white, f, 3\nPawn, black, d, 7\n",
    "Rook, black, h, 8\nBishop, white, c, 1",
    "\nPAWN,White,E,2\n\n  king , black , e , 8  \n  \n",
    "Queen, white, z, 4\nRook, black, d, 10\nKing, white, d, 3\n",
]


def with_file(function: Function, text: str) -> Any:
    """Call the function with the name of a file that holds this text."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "pieces.txt")
        path.write_text(text, encoding="utf-8")
        return function(str(path))
