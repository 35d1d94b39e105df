"""Folders as users of the first release have them. The JSON holds its solved notebooks' cells."""

import json
import re
from pathlib import Path

from tests.support.notebooks import cell, save

SOLVED = json.loads(Path(__file__).with_suffix(".json").read_bytes())
EXERCISES = {
    id.removeprefix("exercise-"): file
    for file, cells in SOLVED.items()
    for id, _, _ in cells
    if id.startswith("exercise-")
}
PIECES = "King, black, a, 1\nQueen, white, d, 1\n"


def handed_out(source, solved):
    source = re.sub(r"(?s)### BEGIN HIDDEN TESTS\n.*?### END HIDDEN TESTS\n", "", source)
    answer = r"\2" if solved else r"\1# YOUR CODE HERE\n\1raise NotImplementedError()"
    return re.sub(r"(?s)( *)### BEGIN SOLUTION\n(.*?)\n *### END SOLUTION", answer, source)


def make_folder(folder, solved=()):
    for file, cells in SOLVED.items():
        save(
            folder / file,
            [
                cell(handed_out(source, id.removeprefix("exercise-") in solved), id, kind)
                for id, kind, source in cells
            ],
        )
    (folder / "data").mkdir()
    (folder / "data/pieces.txt").write_text(PIECES)
    return folder
