"""python -m tools.bench [PART ...]"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.bench import checker, grading, in_python, on_screen, opponent, progress, rules, site
from tools.bench.measure import HEADING

PARTS = {
    "screen": on_screen.comparisons,
    "python": in_python.comparisons,
    "rules": rules.comparisons,
    "opponent": opponent.comparisons,
    "checker": checker.comparisons,
    "progress": progress.comparisons,
    "site": site.comparisons,
    "grading": grading.comparisons,
}

if not set(sys.argv[1:]) <= PARTS.keys():
    sys.exit(f"Usage: {__doc__}\nThe parts: {', '.join(PARTS)}")
print(HEADING)
missed = []
for part in sys.argv[1:] or PARTS:
    with TemporaryDirectory() as folder:
        for comparison in PARTS[part](Path(folder)):
            print(comparison, flush=True)
            missed += [comparison] if comparison.ratio > comparison.most else []
for each in missed:
    print(f"Over its target of {each.most:g}: {each.work}, beside {each.peer}, {each.ratio:.2f}")
