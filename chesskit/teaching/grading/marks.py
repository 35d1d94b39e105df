"""What is asked of a worker, and what comes back."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from chesskit.teaching.programs.check import JOBS

PROGRAM_PATIENCE = 30  # a whole program is started many times over, and Java starts slowly


class Mark(NamedTuple):
    status: str  # a Result's, or "borrowed"
    sentence: str = ""
    group: str = ""  # the same for all who make the same mistake
    report: str = ""  # the file that holds its explanation
    flag: str = ""
    text: str = ""  # all that is known, if there was no time for a report
    parts: Mapping[str, Sequence[Any]] = {}  # of a program, each requirement's Mark or its fields

    def as_text(self) -> str:
        if self.report:
            return Path(self.report).with_suffix(".txt").read_text(encoding="utf-8")
        return self.text or self.sentence


class Task(NamedTuple):
    course: Path
    exercises: list[str]
    own_files: list[Path]  # the instructor's exercises
    allowed: list[str]  # chesskit's names that may be used, beyond those the lesson offers
    seconds: float
    settings: Path | None  # for whole programs
    reports: Path  # shared by all workers, so that no answer is explained twice

    def limit(self, exercise: str) -> float:
        return self.seconds * (PROGRAM_PATIENCE if exercise in JOBS else 1)


@dataclass
class Job:
    """One student's work."""

    number: int
    folder: Path
    files: list[Path]  # the newest first
    flags: list[str]
    marks: dict[str, Mark] = field(default_factory=dict)
    # Each step that hung or ended the process, with the exercise that it was for and its mark.
    troubles: dict[str, tuple[str, Mark]] = field(default_factory=dict)

    def mark_for(self, row: str) -> Mark:
        """A requirement has the whole program's mark if that never got to run."""
        exercise, _, requirement = row.partition(".")
        whole = self.marks[exercise]
        return Mark(*whole.parts[requirement]) if requirement in whole.parts else whole

    @property
    def all_flags(self) -> list[str]:
        names = defaultdict(list)
        for name, mark in self.marks.items():
            names[mark.flag].append(name)
        return self.flags + [f"{', '.join(names[flag])}: {flag}" for flag in names if flag]
