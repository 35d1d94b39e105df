"""Finding the learner's own cells in a lesson copy, and putting newer lesson text around them.

A copy's metadata holds a fingerprint of each cell as it was handed out.
"""

import ast
import json
import re
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from chesskit.teaching.checker.report.parts import CORRECT
from chesskit.teaching.course.authoring import with_check
from chesskit.teaching.course.notebook_file import (
    Cell,
    Notebook,
    Reader,
    Unreadable,
    cells_in,
    fingerprint,
    fingerprints,
    names_of,
    read_notebook,
)
from chesskit.teaching.workspace.folder import course_at, course_folder
from chesskit.wording import plural

# Copies from the first release hold no fingerprints, so this file supplies them.
FIRST_EDITION = Path(__file__).with_name("first_edition.json")


def fresh_copy(source: Path) -> Notebook:
    notebook = read_notebook(source)
    notebook["metadata"]["chesskit"] = fingerprints(notebook)
    return notebook


class Copy:
    """A learner's copy of the course's notebook with this name."""

    def __init__(self, name: Path, notebook: Notebook, fresh: Notebook) -> None:
        self.name, self.notebook, self.fresh = name, notebook, fresh
        self.newest = fingerprints(self.fresh)
        stamp = self.notebook["metadata"].get("chesskit")
        self.origin: dict[str, str] = stamp if isinstance(stamp, dict) else self._likeliest_origin()

    def _likeliest_origin(self) -> dict[str, str]:
        """Guess the edition of a copy with no fingerprints: the first release or the newest."""
        first = json.loads(FIRST_EDITION.read_bytes()).get(self.name.as_posix(), {})
        found = {fingerprint(cell["source"]) for cell in self.notebook["cells"]}
        return max(self.newest, first, key=lambda edition: len(found & {*edition.values()}))

    @property
    def is_outdated(self) -> bool:
        return self.origin != self.newest

    def written_cells(self) -> list[int]:
        """The number of each cell that the learner has added or changed."""
        handed_out = set(self.origin.values())
        return [
            number
            for number, cell in enumerate(self.notebook["cells"], 1)
            if cell["source"].strip() and fingerprint(cell["source"]) not in handed_out
        ]

    def has_answers(self) -> bool:
        """Whether the learner has written in an exercise, and not only looked around."""
        return any(self._roles[n - 1].startswith("exercise-") for n in self.written_cells())

    def updated(self) -> Notebook:
        """Build the newest lesson, with the learner's own cells kept in their places."""
        written = set(self.written_cells())
        kept = written | self._leaned_on(written)
        deleted = self._deleted()
        places = {cell["id"]: [cell] for cell in self.fresh["cells"] if cell["id"] not in deleted}
        top: list[dict[str, Any]] = []
        place, passed, ids = top, set(), set(self.newest)
        for number, cell in enumerate(self.notebook["cells"], 1):
            role = self._roles[number - 1]
            is_first = role in places and role not in passed
            if is_first:
                place = places[role]
                passed.add(role)
            if number not in kept:
                continue
            # If both sides changed a cell, keep both. For an exercise, keep only the learner's.
            if is_first and (
                role.startswith("exercise-")
                or self.newest[role] in (self.origin.get(role), fingerprint(cell["source"]))
            ):
                place[0] = _in_place_of(place[0], cell)
            else:
                place.append(as_added(cell, ids))
        cells = top + [cell for place in places.values() for cell in place]
        metadata = self.notebook["metadata"] | self.fresh["metadata"]
        return self.fresh | {"cells": cells, "metadata": metadata}

    def _deleted(self) -> set[str]:
        """List the deleted cells that stay deleted. Exercises and needed cells come back."""
        gone = self.origin.keys() - set(self._roles)
        lesson = cells_in(self.fresh, self.name.name)
        changed = {id for id, mark in self.newest.items() if self.origin.get(id) != mark} - gone
        needed = _needed_by([cell for cell in lesson if cell.id in changed], lesson)
        exercises = {id for id in gone if id.startswith(("exercise-", "check-", "nbgrader-"))}
        tasks = {id.replace("exercise-", "task-", 1) for id in exercises}
        return gone - exercises - tasks - {cell.id for cell, _ in needed}

    @cached_property
    def _roles(self) -> list[str]:
        """The lesson's id for each cell. If an editor lost the id, the cell is matched by text."""
        cells = self.notebook["cells"]
        present = {cell.get("id") for cell in cells}
        lost = {role: mark for role, mark in self.origin.items() if role not in present}
        by_text = {mark: role for role, mark in reversed(lost.items())}

        def role_of(cell: dict[str, Any]) -> str:
            if cell.get("id") in self.origin:
                return str(cell["id"])
            names = re.findall(r"(?m)^(?:def|class) (\w+)", cell["source"])
            answered = [f"exercise-{name}" for name in names if f"exercise-{name}" in lost]
            return by_text.get(fingerprint(cell["source"])) or "".join(answered[:1])

        return list(map(role_of, cells))

    def _leaned_on(self, written: set[int]) -> set[int]:
        """Old lesson cells that the learner's code needs, and that the new lesson lacks."""
        old, new = (cells_in(each, self.name.name) for each in (self.notebook, self.fresh))
        supplied = {ast.dump(statement) for cell in new for statement in cell.statements}
        return {
            cell.number
            for cell, statement in _needed_by([cell for cell in old if cell.number in written], old)
            if ast.dump(statement) not in supplied and not cell.id.startswith("exercise-")
        }


def _needed_by(users: list[Cell], cells: list[Cell]) -> list[tuple[Cell, ast.stmt]]:
    """Find the statements that the `users` cells depend on, directly or indirectly."""
    every = [(cell, each, *names_of(each)) for cell in cells for each in cell.statements]
    setters = defaultdict(list)
    for entry in every:
        for name in entry[2]:
            setters[name].append(entry)
    wanted = {cell.number for cell in users}
    needed = [entry for entry in every if entry[0].number in wanted]
    for _, _, sets, mentions in needed:
        # pop() takes each name's statements only once, which keeps this loop linear.
        needed += [entry for name in mentions - sets for entry in setters.pop(name, ())]
    return [entry[:2] for entry in needed]


def _in_place_of(ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    """Put the learner's cell in place of ours, adding the ck.check line if the answer lacks it."""
    cell = theirs | {"id": ours["id"], "metadata": theirs["metadata"] | ours["metadata"]}
    name = ours["id"].removeprefix("exercise-")
    if cell.get("cell_type") == "code" and ours["source"].endswith(f"\nck.check({name})"):
        cell["source"] = with_check(cell["source"], name)
    return cell


def as_added(cell: dict[str, Any], ids: set[str]) -> dict[str, Any]:
    """Give an added cell an unused id, and drop its nbgrader data, whose id must be unique too."""
    id = str(cell.get("id") or "cell")
    while id in ids:
        id = f"yours-{sha256(id.encode()).hexdigest()[:8]}"
    ids.add(id)
    metadata = {key: value for key, value in cell["metadata"].items() if key != "nbgrader"}
    return cell | {"id": id, "metadata": metadata}


def passed_in(cells: list[dict[str, Any]]) -> set[str]:
    """Name the exercises whose saved reports say that they passed. This runs no code."""
    return set(re.findall(rf"(\w+): {CORRECT}", str([cell.get("outputs") for cell in cells])))


def readable_copies(folder: Path, read: Reader = read_notebook) -> list[Copy]:
    found = []
    for lesson in course_at(folder).lessons:
        with suppress(Unreadable):
            found.append(Copy(Path(lesson.file), read(folder / lesson.file), lesson.notebook))
    return found


def outdated_notice(folder: Path, read: Reader = read_notebook) -> str:
    count = sum(copy.is_outdated for copy in readable_copies(folder, read))
    where = "" if folder == course_folder() else f' "{folder}"'
    notice = (
        f"There is newer text for {plural(count, 'lesson')}. To get it and keep your answers: "
        f"chesskit lessons{where} --update"
    )
    return notice if count else ""
