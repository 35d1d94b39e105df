"""Imported by the fork server alone: work done here is not done again for each student."""

import gc
import os

from chesskit.checking.explain import examine
from chesskit.checking.page import report_html
from chesskit.course.grading.workers import WARM_UP
from chesskit.course.lessons import lessons
from chesskit.exercises.catalogue import CATALOGUE

keys = [CATALOGUE[name].key for name in os.environ.get(WARM_UP, "").split() if name in CATALOGUE]
report_html(examine(CATALOGUE["rook"], lambda *squares: False))  # loads fonts and templates
lessons()
gc.freeze()
