"""Work that the fork server does once for all children. It reads only the built-in course."""

import chesskit.teaching.grading.answers
import chesskit.teaching.grading.examiner
import chesskit.teaching.grading.whole_programs  # noqa: F401
from chesskit.teaching.checker.examine import examine
from chesskit.teaching.checker.subject import subject
from chesskit.teaching.workspace.folder import BUILT_IN, open_course


def warm_up(names: list[str], with_images: bool) -> None:
    course, _ = open_course(BUILT_IN), subject()
    for name in set(names) & set(course.names):
        course.find(name).blind_cases, course.find(name).parameters, course.solution_of(name)
    if with_images:  # a confined process can't reach matplotlib's list of fonts
        examine(course.find("rook"), lambda *squares: False)._html()
