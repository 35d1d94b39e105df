"""Folders as users of the first release have them. The JSON holds its solved notebooks' cells."""

import json
import re
from pathlib import Path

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


def cell(source, id="added", kind="code", outputs=()):
    run = {"outputs": list(outputs), "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "id": id, "metadata": {}, "source": source, **run}


def save(path, cells, metadata=None):
    kernel = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}
    notebook = {"cells": cells, "metadata": metadata or kernel, "nbformat": 4, "nbformat_minor": 5}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path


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


def cells_of(path):
    cells = json.loads(path.read_bytes())["cells"]
    return [each | {"source": "".join(each["source"])} for each in cells]


def sources(path):
    return {each["id"]: each["source"] for each in cells_of(path)}


def edit(path, changes=None, after=None):
    """Give cells new sources by id (None deletes), and add cells after the given ids."""
    cells = []
    for each in cells_of(path):
        source = (changes or {}).get(each.get("id"), each["source"])
        cells += [] if source is None else [each | {"source": source}]
        cells += (after or {}).get(each.get("id"), [])
    save(path, cells, json.loads(path.read_bytes())["metadata"])
