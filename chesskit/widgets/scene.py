"""A scene: what a panel shows, and what it will show for each square that may be chosen next."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from chesskit.drawing.diagram import MARKS, Diagram, verdict_marks, with_marks
from chesskit.rules.squares import Square
from chesskit.rules.verdict import Verdict

Tone = Literal["yes", "no", "plain"]


class Answer(NamedTuple):
    """What a scene gains when a square is its target. The first note is the reason."""

    headline: str  # empty to keep the scene's own
    notes: Sequence[str]
    tone: Tone
    marks: Mapping[str, Iterable[Square]]


class Export(NamedTuple):
    """Text that can be copied out of a panel, and downloaded if it has a file name."""

    label: str
    text: str
    file_name: str = ""
    is_shown: bool = False


class Scene(NamedTuple):
    """All that a panel shows besides its controls. Every text is shown as plain text.

    `answer` and `after_click` are asked about all 64 squares ahead of time, so that the browser
    never waits. A click shows the answer, unless `after_click` gives another scene.
    """

    diagram: Diagram
    headline: str
    notes: Sequence[str] = ()
    hint: str = ""
    tone: Tone = "plain"
    target: Square | None = None
    answer: Callable[[Square], Answer | None] = lambda _: None
    after_click: "Callable[[Square], Scene | None]" = lambda _: None
    held: Square | str | None = None  # the square or the tray's letter that Escape lets go of
    is_placing: bool = False  # each answer says what putting the held piece there would do
    faults: Sequence[str] = ()  # what the user has to fix, shown above the headline
    is_busy: bool = False  # a click now would be meant for a position that is about to change
    exports: Sequence[Export] = ()

    def with_answer(self, answer: Answer | None) -> "Scene":
        if answer is None:
            return self
        return self._replace(
            diagram=with_marks(self.diagram, answer.marks),
            headline=answer.headline or self.headline,
            notes=[*answer.notes, *self.notes],
            tone=answer.tone if answer.headline else self.tone,
        )

    def answered(self) -> "Scene":
        return self.with_answer(self.target and self.answer(self.target))


def answer_of(verdict: Verdict, *notes: str) -> Answer:
    tone: Tone = "yes" if verdict else "no"
    return Answer(str(verdict), [verdict.why, *notes], tone, verdict_marks(verdict))


def list_squares(title: str, squares: Iterable[Square]) -> str:
    ordered = sorted(set(squares))
    return f"{title} ({len(ordered)}): {', '.join(map(str, ordered)) or 'none'}."


def list_marked(title: str, mark: str, squares: set[Square]) -> list[str]:
    """A note on the squares that have this mark, if any do."""
    return [list_squares(f"{title}, marked with a {MARKS[mark].shape}", squares)] * bool(squares)
