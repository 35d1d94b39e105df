"""Imported by the fork server alone: work done here is not done again for each student."""

import gc
import os

from chesskit.teaching.checker.examine import examine
from chesskit.teaching.course.folder import course_at
from chesskit.teaching.grading.workers import WARM_UP

course = course_at()
for name in set(os.environ.get(WARM_UP, "").split()) & set(course.names):
    prepared = course.find(name).key, course.solution_of(name)
examine(course.find("rook"), lambda *squares: False)._html()  # loads fonts and templates
gc.freeze()
