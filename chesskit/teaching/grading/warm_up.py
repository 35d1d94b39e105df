"""Imported by the fork server alone: work done here is not done again for each student."""

import gc
import json
import os
from pathlib import Path

from chesskit.teaching.checker.examine import examine
from chesskit.teaching.course.folder import BUILT_IN, open_course
from chesskit.teaching.grading.workers import WARM_UP

folder, names = json.loads(os.environ[WARM_UP])
course = open_course(Path(folder))
for name in set(names) & set(course.names):
    prepared = course.find(name).key, course.find(name).hidden, course.solution_of(name)
examine(open_course(BUILT_IN).find("rook"), lambda *squares: False)._html()  # loads the fonts
gc.freeze()
