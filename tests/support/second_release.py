"""Folders as users of the second release have them.

The JSON holds each cell's id, kind and source as handed out, and for an exercise an answer.
"""

import json
from hashlib import sha256
from pathlib import Path

from tests.support.notebooks import cell, save

LESSONS = json.loads(Path(__file__).with_suffix(".json").read_bytes())


def make_folder(folder):
    """With every exercise solved."""
    for file, cells in LESSONS.items():
        marks = {
            id: sha256(ascii(text.strip()).encode()).hexdigest()[:8] for id, _, text, *_ in cells
        }
        save(
            folder / file,
            [cell(texts[-1], id, kind) for id, kind, *texts in cells],
            {"chesskit": marks},
        )
    (folder / "data").mkdir()
    (folder / "data/pieces.txt").write_text("King, black, c, 5\n")
    return folder
