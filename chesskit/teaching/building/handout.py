"""The files that students get. Where anything is hidden, the checks become answer keys."""

import json
import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from chesskit.teaching.checker.judge.compare import thawed
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.symptoms import answers_of
from chesskit.teaching.checker.run.source import count_as_library, definitions_of
from chesskit.teaching.course.authoring import MARKER, check_source, learner_copy
from chesskit.teaching.course.course import Course, Lesson
from chesskit.teaching.course.exercise_file import KEYS, WRITTEN_BY_US
from chesskit.teaching.course.notebook_file import read_notebook
from chesskit.teaching.course.settings import FILE
from chesskit.teaching.course.standalone import Standalone
from chesskit.teaching.isolation.members import file_names
from chesskit.teaching.workspace.jupyter import file_bytes
from chesskit.wording import InputError

Files = dict[Path, bytes]
HOOKS = "call", "show_call", "setting", "judge", "explain", "picture", "move"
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


def hides_anything(course: Course, lessons: Sequence[Lesson]) -> bool:
    checks = (each for lesson in lessons for each in course.checks_of(lesson).values())
    return course.is_secret or any(exercise.hidden_cases for exercise in checks)


def handout_of(course: Course, lessons: Sequence[Lesson] | None = None) -> Files:
    """Make the files that students get, for `lessons` or else for all of the course's own."""
    lessons = course.own_lessons if lessons is None else lessons
    hides = hides_anything(course, lessons)
    files = {name: path.read_bytes() for name, path in course.own_data.items()}
    for lesson in lessons:
        files[Path(lesson.file)] = file_bytes(learner_copy(lesson.solved))
        if not course.is_secret:
            files[Path("solutions", lesson.file)] = file_bytes(lesson.solved)
        if hides and lesson.exercises:
            files[lesson.checks.relative_to(course.folder)] = _answer_keys(lesson).encode()
    for name in () if hides else file_names(course.folder / "checks"):
        files["checks" / name] = (course.folder / "checks" / name).read_bytes()
    built = sha256(repr([course.settings, sorted(files.items())]).encode()).hexdigest()[:16]
    settings = course.settings._replace(built=built)._asdict()
    lines = [f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in settings.items() if v]
    return files | {Path(FILE): "".join(lines).encode()}


def _answer_keys(lesson: Lesson) -> str:
    """Write a lesson's checks as data. The only code copied is hooks, and functions in cases."""
    exercises = [lesson.course.find(name) for name in lesson.exercises]
    with lesson.course.in_a_copy():
        keys = [_key_of(exercise) for exercise in exercises]
    program = Standalone(may_import_anything=True)
    count_as_library(lesson.checks.parent, False)  # so that the hooks' source can be found
    try:
        entries = [f"    {program.expression(key, 'an argument or an answer')},\n" for key in keys]
        secrets = [each.text for e in exercises for each in definitions_of(e.given_solution)[:1]]
    except InputError as error:
        raise InputError(
            f"checks/{lesson.checks.name}: it can't be handed out as it is. {error} "
            "Cases are plain data; a call= hook can make an object of them."
        ) from None
    finally:
        count_as_library(lesson.checks.parent)
    if lesson.course.is_secret and any(text in part for text in secrets for part in program.parts):
        raise InputError(
            f"checks/{lesson.checks.name}: a hook or a case uses a solution, which would then be "
            "handed out. Let it compare with trial.expected."
        )
    top = "\n".join([WRITTEN_BY_US, *sorted(program.imports)])
    return "\n\n\n".join([top, *program.parts, f"{KEYS} = [\n{''.join(entries)}]\n"])


def _key_of(exercise: Exercise) -> dict[str, object]:
    key = exercise.key
    cases = [
        (c.arguments, list(c.typed), thawed(c.expected), exercise.right_answer(c))
        for c in key.cases
    ]
    wrong = {words: each for words, each in exercise.mistakes.items() if callable(each)}
    return {
        "name": exercise.name,
        "parameters": exercise.parameters,
        "hints": list(exercise.hints),
        "any_order": exercise.any_order,
        "compare": key.compares,
        "form": key.form.__name__,
        "limits": list(key.limits._replace(memory=round(key.limits.memory, -8))),
        "cases": cases,
        "raises": {at: case.raises for at, case in enumerate(key.cases) if case.raises},
        "mistakes": {words: thawed(answers_of(exercise, each)) for words, each in wrong.items()},
    } | {hook: value for hook in HOOKS if (value := getattr(exercise, hook, None))}


def secrets_at_risk(lesson: Lesson) -> Iterator[str]:
    """Find other tools' markers. We would leak their solutions, or skip their tests."""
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
        is_graded = grading.get("grade") and not grading.get("solution")
        is_a_test = is_graded or str(cell.get("id")).startswith("check-")
        if source in ours:
            continue
        if found:
            words, cure = found[0]
            yield f'{place}: chesskit would not hide or run what "{words}" marks. {cure}'
        elif grading.get("solution") and not re.search(r"(?i)BEGIN[ _]+SOLUTION", source):
            yield f"{place}: this is an nbgrader answer cell, and would be handed out. {MARKERS}"
        elif is_a_test and re.search(r"(?m)^\s*assert (?!ck\.check)", source):
            yield f"{place}: this is a test cell, and its asserts would not count. {TESTS}"
