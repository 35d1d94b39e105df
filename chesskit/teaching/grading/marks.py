"""What is asked of a worker, and what comes back."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from chesskit.teaching.programs.check import JOBS

PROGRAM_PATIENCE = 30  # a whole program is started many times over, and Java starts slowly


class Mark(NamedTuple):
    status: str  # a Result's, or "borrowed"
    sentence: str = ""
    group: str = ""  # the same for all who make the same mistake
    report: str = ""  # the file that holds its explanation
    flag: str = ""


class Task(NamedTuple):
    course: Path
    exercises: list[str]
    own_files: list[Path]  # the instructor's exercises
    allowed: list[str]  # chesskit's names that may be used, beyond those the lesson offers
    seconds: float
    reports: Path  # shared by all workers, so that no answer is explained twice

    def limit(self, exercise: str) -> float:
        return self.seconds * (PROGRAM_PATIENCE if exercise in JOBS else 1)


@dataclass
class Job:
    """One student's work."""

    student: str
    page: str  # the name of their feedback page
    folder: Path
    files: list[Path]  # the newest first
    flags: list[str]
    marks: dict[str, Mark] = field(default_factory=dict)
    # Each step that hung or ended the process, with the exercise that it was for and its mark.
    troubles: dict[str, tuple[str, Mark]] = field(default_factory=dict)

    @property
    def points(self) -> int:
        return sum(mark.status == "passed" for mark in self.marks.values())

    @property
    def all_flags(self) -> list[str]:
        names = defaultdict(list)
        for name, mark in self.marks.items():
            names[mark.flag].append(name)
        return self.flags + [f"{', '.join(names[flag])}: {flag}" for flag in names if flag]

    @property
    def stuck_at(self) -> str | None:
        return next((name for name, mark in self.marks.items() if mark.status != "passed"), None)
