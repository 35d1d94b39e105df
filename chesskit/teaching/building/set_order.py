"""Finding exercises whose right answers depend on the order of a set.

The order follows from the hash seed, which is fixed at startup, so we start several Pythons.
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path

from chesskit.teaching.checker.run.source import definitions_of
from chesskit.teaching.course.course import Course, Lesson
from chesskit.teaching.workspace.folder import PACKAGE, open_course

PYTHONS = 10  # a set of two has the same order in all ten only once in 500 times
MAY_MAKE_A_SET = re.compile(r"set\(|\.keys\(\) *[-&|^]|(?<![\w\"'])\{[^:{}\n]+\}(?![\"'])")


def depends_on_set_order(course: Course) -> list[tuple[Lesson, str]]:
    suspects = {
        name: lesson
        for lesson in course.own_lessons
        for name in lesson.exercises
        if _is_suspect(lesson, name)
    }

    paths = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))

    def digests(seed: int) -> list[str]:
        settings = os.environ | {"PYTHONHASHSEED": str(seed), "PYTHONPATH": paths}
        words = [sys.executable, "-P", "-m", __name__, str(course.folder), *suspects]
        done = subprocess.run(words, env=settings, capture_output=True, text=True, check=False)
        return re.findall(r"(?m)^digest (.*)", done.stdout)

    with ThreadPoolExecutor(2) as pool:
        found = {each for run in pool.map(digests, range(PYTHONS * bool(suspects))) for each in run}
    names = [each.partition(" ")[0] for each in found]
    return [(lesson, name) for name, lesson in suspects.items() if names.count(name) > 1]


def _is_suspect(lesson: Lesson, name: str) -> bool:
    exercise = lesson.course.find(name)
    parts = definitions_of(exercise.solution)
    given = [v for case in exercise.key.cases[:100] for v in case.arguments]
    used = [value for part in parts for value in part.uses().values()]
    has_a_set = any(isinstance(value, set | frozenset) for value in [*given, *used])
    return not exercise.judge and (has_a_set or any(MAY_MAKE_A_SET.search(p.text) for p in parts))


def _print_digests(folder: Path, names: list[str]) -> None:
    course, lines = open_course(folder), []
    with course.in_a_copy():
        for exercise in map(course.find, names):
            parts = filter(None, [exercise, exercise.hidden])
            answers = ascii([case.expected for part in parts for case in part.key.cases])
            lines.append(f"digest {exercise.name} {sha256(answers.encode()).hexdigest()}")
    print(*lines, sep="\n")


if __name__ == "__main__":
    _print_digests(Path(sys.argv[1]), sys.argv[2:])
