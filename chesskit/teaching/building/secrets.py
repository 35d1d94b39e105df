"""Finding other tools' markers in a course. We would leak their solutions or skip their tests."""

import re
from collections.abc import Iterator
from typing import Any

from chesskit.teaching.course.authoring import MARKER, check_source
from chesskit.teaching.course.course import Course, Lesson
from chesskit.teaching.course.notebook_file import read_notebook

TESTS = "Move its tests to hidden= in the lesson's checks, or mark this lesson with nbgrader."
MARKERS = "Put ### BEGIN SOLUTION and ### END SOLUTION around what is secret, or delete it."
# Each row has the cell types to search, a pattern, and the advice to give.
FOREIGN = [
    ("markdown", r"^\s*\*\*SOLUTION:?\*\*", MARKERS),
    ("code", r"(?i)\b(BEGIN|END)[ _]+HIDDEN TESTS\b", TESTS),
    ("code", r"^\s*#+ *(HASHED )?AUTOTEST\b", TESTS),
    ("code", r"^\s*#+ *(HIDDEN\b|(?i:hidden( tests?)?[ #]*$|hidden: *true))", TESTS),
    ("code", r"#\s*SOLUTION( NO PROMPT)?\s*$|(?i:\S[ \t]+#\s*solution( no prompt)?\s*$)", MARKERS),
    ("code", r"# *(BEGIN PROMPT|BEGIN TEST CONFIG|BEGIN IGNORE|IGNORE$|SEED$)", MARKERS),
    (
        "code markdown raw",
        r"^\s*(# *)?(BEGIN (QUESTION|TESTS|ASSIGNMENT)|ASSIGNMENT CONFIG)\b",
        MARKERS,
    ),
    ("code markdown raw", r"\b(BEGIN|END) (SOLUTION|MARK SCHEME)\b", "Give it a line of its own."),
]


def secrets_at_risk(lesson: Lesson) -> Iterator[str]:
    ours = [check_source(name) for name in lesson.exercises]
    cells = read_notebook(lesson.course.folder / "solutions" / lesson.file)["cells"]
    for number, cell in enumerate(cells, start=1):
        place, source = f"solutions/{lesson.file}, cell {number}", cell["source"].strip()
        grading = cell["metadata"].get("nbgrader") or {}
        # We handle solution and mark scheme markers ourselves, so keep only those of hidden tests.
        rest = MARKER.sub(lambda found: found[0] * ("HIDDEN" in found[3].upper()), source)
        found = [
            (match[0].strip(), cure)
            for kinds, pattern, cure in FOREIGN
            if cell["cell_type"] in kinds and (match := re.search(pattern, rest, re.MULTILINE))
        ]
        if source in ours:
            continue
        if found:
            words, cure = found[0]
            yield f'{place}: chesskit would not hide or run what "{words}" marks. {cure}'
        elif grading.get("solution") and not re.search(r"(?i)BEGIN[ _]+SOLUTION", source):
            yield f"{place}: this is an nbgrader answer cell, and would be handed out. {MARKERS}"
        elif _is_a_test(cell) and re.search(r"(?m)^\s*assert (?!ck\.check)", source):
            yield f"{place}: this is a test cell, and its asserts would not count. {TESTS}"


def secrets_in_files(course: Course) -> Iterator[str]:
    for name, path in course.own_data.items():
        if b"BEGIN SOLUTION" in path.read_bytes().upper():
            yield f"{name.as_posix()}: it is handed out as it is, so take its solution out of it."


def _is_a_test(cell: dict[str, Any]) -> bool:
    grading = cell["metadata"].get("nbgrader") or {}
    is_graded = grading.get("grade") and not grading.get("solution")
    return bool(is_graded) or str(cell.get("id")).startswith("check-")
