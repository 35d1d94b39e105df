"""Finding the faults in a course's source. Each message says where it is and how to fix it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from chesskit.teaching.building.handout import secrets_at_risk
from chesskit.teaching.building.set_order import depends_on_set_order
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import judge
from chesskit.teaching.checker.judge.key import is_raised_on_purpose
from chesskit.teaching.checker.repair.slips import unnoticed_slips
from chesskit.teaching.checker.run.runner import Runner
from chesskit.teaching.checker.run.source import definitions_of
from chesskit.teaching.checker.run.values import ADDRESS, fresh
from chesskit.teaching.course.authoring import MARKER, STARTER_MARK, exercise_in, learner_copy
from chesskit.teaching.course.course import LESSON_FILE, Course, Lesson
from chesskit.teaching.course.notebook_file import Cell, cells_in, read_notebook
from chesskit.teaching.course.rerun import run_in_order
from chesskit.teaching.programs.check import JOBS
from chesskit.wording import InputError, did_you_mean

MOST_SLIPS_SHOWN = 3
TRIES = 10  # a random solution may pass once by luck, so it is judged several times


def place_of(lesson: Lesson, id: str) -> str:
    """Name a cell by its file and its number in the notebook that the author edits."""
    cells = read_notebook(lesson.course.folder / "solutions" / lesson.file)["cells"]
    solved = {cell["id"]: cell["source"] for cell in lesson.solved["cells"]}
    wanted = MARKER.sub("", solved.get(re.sub("^(check|nbgrader)-", "exercise-", id)) or solved[id])
    numbers = [n for n, cell in enumerate(cells, 1) if MARKER.sub("", cell["source"]) == wanted]
    return f"solutions/{lesson.file}" + "".join(f", cell {number}" for number in numbers[:1])


def faults_of_form(course: Course) -> Iterator[str]:
    """Yield the faults that can be found without running a lesson."""
    for path in sorted(course.folder.glob("solutions/*.ipynb")):
        if not LESSON_FILE.fullmatch(path.name):
            yield (
                f"solutions/{path.name}: a lesson's name starts with its number. Rename it like "
                "03_lists.ipynb or 02a_more.ipynb, or move it out of solutions/."
            )
    if not course.own_lessons:
        yield "solutions/ holds no lesson. Save one there, with a name such as 01_loops.ipynb."
    for name, path in course.own_data.items():
        if b"BEGIN SOLUTION" in path.read_bytes().upper():
            yield f"{name.as_posix()}: it is handed out as it is, so take its solution out of it."
    numbers = Counter(lesson.number for lesson in course.own_lessons)
    base = course.base.lessons if course.base else []
    used_in = {name.lower(): f"chesskit's {each.file}" for each in base for name in each.exercises}
    used_in |= dict.fromkeys(JOBS, "chesskit's whole programs")
    for lesson in course.own_lessons:
        if numbers[lesson.number] > 1:
            yield (
                f"solutions/{lesson.file}: another lesson has the number {lesson.number}. "
                "Choose a free one; a letter, as in 02a, puts a lesson between two others."
            )
        try:
            faults = [*secrets_at_risk(lesson)] or [*_faults_in_cells(lesson, used_in)]
            yield from faults or _faults_in_checks(lesson)
        except InputError as error:
            yield str(error)


def _faults_in_cells(lesson: Lesson, used_in: dict[str, str]) -> Iterator[str]:
    code = {cell.id: cell for cell in cells_in(lesson.solved, lesson.file)}
    for cell in learner_copy(lesson.solved)["cells"]:
        place, solved = place_of(lesson, cell["id"]), code.get(cell["id"])
        if marker := MARKER.search(cell["source"]):
            missing = "END" if marker[2] == "BEGIN" else "BEGIN"
            yield f"{place}: {marker[0].strip()} lacks its partner. Add ### {missing} {marker[3]}."
        elif not solved or "### BEGIN SOLUTION" not in solved.source:
            continue
        elif error := solved.error:
            yield f"{place}, line {error.lineno}: SyntaxError: {error.msg}. Fix it, and save."
        elif not (name := exercise_in(solved)):
            yield (
                f"{place}: the markers must stand inside one function or class, indented below "
                "its first line. Give each exercise a cell of its own."
            )
        elif name.lower() in used_in:
            yield f"{place}: the name {name} is used in {used_in[name.lower()]} too. Rename it."
        else:
            used_in[name.lower()] = place


def _faults_in_checks(lesson: Lesson) -> Iterator[str]:
    checks, file = lesson.course.checks_of(lesson), f"checks/{lesson.checks.name}"
    for name in lesson.exercises:
        if name not in checks:
            yield (
                f"{place_of(lesson, f'exercise-{name}')}: {name} has no check. Add one to "
                f'EXERCISES in {file}: ck.exercise("{name}", cases=[...]).'
            )
    for name in (name for name in checks if name not in lesson.exercises):
        cure = did_you_mean(name, lesson.exercises) or "mark its solution, save, and build again."
        yield f"{file}: no cell of solutions/{lesson.file} has a solution for {name}; {cure}"


def faults_of_exercises(course: Course) -> Iterator[str]:
    again = Course(course.folder, course.base)  # a second load, to see if answers repeat
    is_sound = True
    for lesson in course.own_lessons:
        for name in lesson.exercises:
            try:
                with course.in_a_copy():
                    exercise = course.find(name)
                    fault = _fault_in(exercise, again) or _fault_in_starter(lesson, exercise)
            except InputError as error:
                fault = str(error).replace("\n", " ")
            if fault:
                yield f"{place_of(lesson, f'exercise-{name}')}: {fault}"
                is_sound = False
    for lesson, name in depends_on_set_order(course) if is_sound else ():
        yield (
            f"{place_of(lesson, f'exercise-{name}')}: the answers of {name} depend on the order of "
            "a set, which differs from run to run. Use sorted(), or pass any_order=True."
        )


def _fault_in(exercise: Exercise, again: Course) -> str:
    name, solution = exercise.name, again.solution_of(exercise.name)
    exercise.require_something_to_compare()
    pairs = zip(exercise.make_cases(), again.find(name).make_cases(), strict=False)
    if any(ADDRESS.sub("", repr(one)) != ADDRESS.sub("", repr(other)) for one, other in pairs):
        return f"the cases of {name} differ from run to run. Draw them from random.Random(1)."
    for _ in range(TRIES if len(exercise.key.cases) < 100 else 1):
        if not (verdict := judge(exercise, solution)):
            trial = next((each for each in verdict.trials if not each.passed), None)
            call = exercise.call_of(trial.case) if trial else "a hidden case"
            cannot_be_tried = not callable(solution) or (verdict.obstacle and not exercise.hidden)
            if exercise.given_solution or cannot_be_tried:
                return f"the solution of {name} fails its own check, on {call}. Fix one of them."
            return (
                f"the solution of {name} does not always give the same answer, as on {call}. "
                "Take out what is random or depends on the time, or pass a judge=."
            )
    return ""


def _fault_in_starter(lesson: Lesson, exercise: Exercise) -> str:
    id = f"exercise-{exercise.name}"
    [solved] = [cell for cell in cells_in(lesson.solved, lesson.file) if cell.id == id]
    [handed_out] = [cell for cell in learner_copy(lesson.solved)["cells"] if cell["id"] == id]
    starter = Cell(lesson.file, solved.number, id, handed_out["source"])
    if starter.error and "raises-exception" not in handed_out["metadata"].get("tags", ()):
        return (
            f"the cell that learners get does not run: {starter.error.msg}. Indent the "
            "markers, and each line behind #:, as the code is. If they are to fix that error, "
            "give the cell the tag raises-exception."
        )
    if STARTER_MARK.search(solved.source):
        parts = definitions_of(lesson.course.solution_of(exercise.name))
        namespace = dict(parts[0].namespace) if parts else {}
        namespace.pop(exercise.name, None)
        list(run_in_order([starter], namespace))
        trials = judge(exercise, namespace.get(exercise.name), to_first_failure=True).trials
        if trials and all(trial.passed for trial in trials):  # hidden cases don't matter here
            return f"the starter of {exercise.name} passes already. Add a case that it fails."
    return ""


def weak_cases(course: Course) -> Iterator[str]:
    """Warn if a one-token change to a solution still passes, since a case may be missing."""
    for lesson in course.own_lessons:
        for name in lesson.exercises:
            with course.in_a_copy():
                yield from _unmeant_exceptions(lesson, course.find(name))
                slips = unnoticed_slips(course.find(name), course.solution_of(name))
                found = list(islice(slips, MOST_SLIPS_SHOWN))
            lines = {f"    {slip.source.splitlines()[slip.line - 1].strip()}" for slip in found}
            if found:
                yield (
                    f"checks/{lesson.checks.name}: {name} still passes every case with any one of "
                    "these lines in its solution. If that is wrong, add a case.\n"
                ) + "\n".join(sorted(lines))


def _unmeant_exceptions(lesson: Lesson, exercise: Exercise) -> Iterator[str]:
    cases = [c for part in filter(None, [exercise, exercise.hidden]) for c in part.key.cases]
    with Runner(exercise.key.limits) as runner:
        for case in [case for case in cases if case.raises][:MOST_SLIPS_SHOWN]:
            _, error = exercise.run(runner, exercise.solution, fresh(case.arguments), case)
            if error and not is_raised_on_purpose(error):
                yield (
                    f"checks/{lesson.checks.name}: the solution raises {case.raises} on "
                    f"{exercise.call_of(case)}, so answers must too. If that is a slip, fix it."
                )
