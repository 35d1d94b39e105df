"""Finding files in one hand-in that answer the same exercise, and so may be several students'."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from chesskit.teaching.course.course import MADE_FROM_A_NOTEBOOK
from chesskit.teaching.grading.archive import COPY
from chesskit.teaching.grading.course_files import COURSE_FOLDER, MARKER
from chesskit.teaching.isolation.copying import Room, opened, text_of
from chesskit.teaching.isolation.members import CODE, Member
from chesskit.teaching.workspace.work_zip import FOLDER as WORK

# Such a function takes a file's text, and returns the exercises that it answers.
Answers = Callable[[str], set[str]]


def rivals_among(members: Iterable[Member], answers: Answers) -> list[str]:
    room = Room()
    code = {
        "/".join(COPY.sub("", part) for part in member.parts): member
        for member in opened(members, room)
        if member.open
        and member.parts[-1].lower().endswith(CODE)
        and room.take(member.size)
        and not any(map(COURSE_FOLDER.fullmatch, member.parts[:-1]))
    }
    texts = {path: text_of(code[path]) for path in code if len(code) > 1}
    answered = {
        path: answers(text)
        for path, text in texts.items()
        if MARKER not in text and not text.startswith(MADE_FROM_A_NOTEBOOK)
    }
    # One "Download my work" folder is one student's, so its files count as a single source.
    sources = {
        (path.partition(f"{WORK}/")[0], name) for path in answered for name in answered[path]
    }
    counts = Counter(name for _, name in sources)
    return sorted(path for path in answered if any(counts[name] > 1 for name in answered[path]))


def are_of_one_kind(rivals: list[str]) -> bool:
    """Tell whether two share a suffix. One student may well hand in a notebook and a script."""
    return len({Path(path).suffix.lower() for path in rivals}) < len(rivals)
