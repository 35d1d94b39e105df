"""Marking a few hand-ins through the command."""

import csv
import json

from chesskit.cli.main import main


def notebook(*sources):
    sources = ["import chesskit as ck", *sources]
    return json.dumps({"cells": [{"cell_type": "code", "source": source} for source in sources]})


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade(folder, files, *words):
    for name, text in files.items():
        (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "in" / name).write_text(text, encoding="utf-8")
    assert main(["grade", str(folder / "in"), "--out", str(folder / "out"), *map(str, words)]) == 0
    return {row["student"]: row for row in rows_of(folder / "out/grades.csv")}


def edit_grades(folder, **changes):
    """Type into grades.csv: for each student, some cells by their columns."""
    path = folder / "out/grades.csv"
    rows = [row | changes.get(row["student"], {}) for row in rows_of(path)]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list({title: 1 for row in rows for title in row}))
        writer.writeheader()
        writer.writerows(rows)
