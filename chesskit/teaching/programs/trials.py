"""The runs of one program, and what they have shown."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import islice, product
from typing import Any, NamedTuple, TypeVar

from chesskit.rules.pieces import ROOK, Kind, PlacedPiece
from chesskit.rules.squares import file_name
from chesskit.teaching.checker.judge.records import Mistake
from chesskit.teaching.programs.process.process import Process
from chesskit.teaching.programs.process.program import CannotRun, Program
from chesskit.teaching.programs.requirements import Failure, Requirements
from chesskit.teaching.programs.transcript import Transcript, prompt_in, says

Dialect = TypeVar("Dialect", bound=NamedTuple)
Guess = TypeVar("Guess")
MOST_GUESSES, MOST_HANGS = 250, 3
PAUSE = r"^(?!.*\b(or|move|piece)\b).*\b(press|hit) \W?(enter|return|any key)"
# These errors are the program's own fault, since no wrong guess of ours can cause them.
ITS_OWN = (
    r"\b(Syntax|Indentation|Tab|Name|ZeroDivision|Recursion|StackOverflow|Arithmetic)E"
    r"|only its own folder"
)
# A program may raise these on every run only because we are typing the wrong thing.
PERHAPS_OURS = r"Value|Index|Key|EOF|File|Directory|Format|Mismatch|NoSuch|Argument|Bounds|Assert"
NO_SCREEN = r"Headless|TclError|display"


def likeliest(*choices: Mapping[Any, float]) -> list[tuple[Any, ...]]:
    """List every way to pick one option from each choice, the likeliest first.

    A choice gives each of its options a rarity, and the rarities of a way are added up.
    """
    ways = product(*(choice.items() for choice in choices))
    ranked = sorted(ways, key=lambda way: sum(rarity for _, rarity in way))
    return [tuple(option for option, _ in way) for way in ranked]


def fields_of(placed: PlacedPiece, rook: str = ROOK.name) -> dict[str, object]:
    """Give a template's fields. `name` is spelled as king, `Name` as King and `NAME` as KING."""
    x, y = placed.square
    name = rook if placed.piece.kind is ROOK else placed.name
    words = {"name": name, "color": placed.color, "x": file_name(x)}
    cased = {
        case(k): case(v) for k, v in words.items() for case in (str.lower, str.title, str.upper)
    }
    return {**cased, "y": y, "x0": x - 1, "x1": x, "y0": y - 1, "row": 8 - y}


def quoted(lines: Iterable[str]) -> str:
    return ", then ".join(f'"{line}"' for line in lines)


class Assignment(NamedTuple):
    check: Callable[["Trials"], None]
    steps: Sequence[str]
    talking: str  # the requirement that fails if the program departs from a strict dialogue
    defaults: dict[str, Any]
    words: str  # a pattern for the words that such a program's source is likely to hold


class Trials:
    def __init__(self, program: Program, settings: Mapping[str, Any], steps: Requirements) -> None:
        self.program, self.settings, self.steps = program, settings, steps
        self.is_strict = bool(settings.get("strict"))
        self.invented: Sequence[Kind] = settings.get("pieces", ())
        self.found = [f"I ran {program.name}."]  # more sentences will say how it talks
        self.runs: list[Transcript] = []
        self.so_far: dict[str, Any] = {}  # what is known of its dialect
        self.farthest: Transcript | None = None

    @contextmanager
    def run(self, arguments: Sequence[str] = (), file: str = "") -> Iterator[Process]:
        try:
            process = Process(self.program, arguments, file)
        except OSError as error:
            raise CannotRun(
                f"{self.program.name} could not be started: {error.strerror}."
            ) from None
        with closing(process):
            if says("ModuleNotFoundError", trouble := process.transcript.trouble):
                raise CannotRun(f"{trouble}. Install that library, and check again.")
            self._answer_asides(process)
            yield process
        self.runs.append(process.transcript)

    def type(self, process: Process, *lines: str, joins: bool = False) -> None:
        for line in lines:
            process.type(line, joins)
            self._answer_asides(process)

    def _answer_asides(self, process: Process) -> None:
        """Get past "Press Enter", and the questions that the settings have answers for."""
        answers = [*self.settings.get("answers", {}).items()]
        for _ in range(5):
            prompt = prompt_in(process.reply)
            replies = [reply for words, reply in answers if says(re.escape(words), prompt)]
            is_a_pause = says(PAUSE, prompt) and not self.is_strict
            if not process.is_waiting or not (replies or is_a_pause):
                return
            process.type([*replies, ""][0], joins=True)

    def fails(self, step: str, mistake: str, sentence: str) -> None:
        """Fail a requirement, with the latest run as its replay."""
        self.steps.fails(step, Failure(Mistake(mistake, sentence), self.runs[-1]))

    def note(self, dialect: NamedTuple) -> None:
        """Remember how far we got, to suggest settings from there if we lose the program later."""
        self.so_far, self.farthest = dialect._asdict(), self.runs[-1]

    def settled(self, guess: Dialect) -> Dialect:
        """Override the parts of a guess that the settings give."""
        return guess._replace(**{k: v for k, v in self.settings.items() if k in guess._fields})

    def guesses(self, guesses: Iterable[Guess]) -> Iterator[Guess]:
        """Yield each different guess, until there have been too many guesses or hangs."""
        start = len(self.runs)
        for guess in islice(dict.fromkeys(guesses), MOST_GUESSES):
            hangs = [run for run in self.runs[start:] if says("seconds|memory", run.trouble)]
            if len(hangs) < MOST_HANGS:
                yield guess

    def sure_trouble(self) -> Failure | None:
        """Find a crash or a hang that our wrong guesses can't have caused."""
        is_always = len({run.trouble for run in self.runs if run.typed or not run.is_waiting}) == 1
        for run in self.runs:
            if (fault := run.fault) and not says(NO_SCREEN, run.trouble):
                # We can cause endless output: Java's nextInt() in a loop never gets past a word.
                is_doubtful = says(rf"crashed: [\w.]*({PERHAPS_OURS})", run.trouble)
                is_doubtful |= says("printing", run.trouble) and bool(run.typed)
                is_unprovoked = not run.typed and not run.file
                if is_unprovoked or says(ITS_OWN, run.trouble) or (is_always and not is_doubtful):
                    return Failure(fault, run)
        return None
