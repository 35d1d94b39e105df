"""Files in one hand-in that answer the same thing, as those of several students would."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from chesskit.teaching.grading.archive import COPY, Member, inside
from chesskit.teaching.grading.course_files import COURSE_FOLDER, MARKER

CODE = (".ipynb", ".py", ".java")
# Given a file's text: which of the things to mark it answers.
Answers = Callable[[str], set[str]]


def opened(members: Iterable[Member], depth: int = 3) -> Iterator[Member]:
    """With each zip's files in its place."""
    for member in members:
        yield from opened(held, depth - 1) if depth and (held := inside(member)) else [member]


def rivals_among(members: Iterable[Member], answers: Answers) -> list[str]:
    code = {
        "/".join(COPY.sub("", part) for part in member.parts): member
        for member in opened(members)
        if member.parts[-1].lower().endswith(CODE)
        and not any(map(COURSE_FOLDER.fullmatch, member.parts[:-1]))
    }
    texts = {path: _text_of(code[path]) for path in code if len(code) > 1}
    answered = {path: answers(text) for path, text in texts.items() if MARKER not in text}
    counts = Counter(name for names in answered.values() for name in names)
    return sorted(path for path in answered if any(counts[name] > 1 for name in answered[path]))


def _text_of(member: Member) -> str:
    with suppress(Exception):  # unpacking flags it
        assert member.open
        with member.open() as file:
            return str(file.read(2**22).decode(errors="replace"))
    return ""
