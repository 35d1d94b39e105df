"""Find out how a `capture` program takes pieces and lists them."""

from dataclasses import replace
from typing import NamedTuple

from chesskit.assignments.captures import Setup
from chesskit.rules.colors import BLACK
from chesskit.rules.pieces import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Kind, PlacedPiece
from chesskit.teaching.programs.capture.setups import easy
from chesskit.teaching.programs.judges import judge_captures, mentions
from chesskit.teaching.programs.requirements import Failure, Lost, Outcome
from chesskit.teaching.programs.transcript import NO, Transcript, lines_of, prompt_in, says, shape
from chesskit.teaching.programs.trials import Trials, fields_of


class EntryDialect(NamedTuple):
    entry: tuple[str, ...] = ("{name} {x}{y}",)
    done: str = "done"
    result: str = "{x}{y}"
    no: str = NO


ENTRIES = ["{name} {x}{y}", "{name}\n{x}{y}", "{Name} {x}{y}", "{Name} {X}{y}", "{name}, {x}{y}"]
RESULTS = ["{x}{y}", "{x} {y}", "{x}, {y}", "{row}, {x0}", "{x0}, {y0}", "{y0}, {x0}", "{name}"]
KINDS = [ROOK, KNIGHT, PAWN, BISHOP, QUEEN, KING]  # the most often offered first
REFUSAL = rf"{NO}|error|sorry|again|only|must"
Entry = PlacedPiece | None  # None stands for the word that ends the entries, such as "done"


class Follower:
    def __init__(self, trials: Trials) -> None:
        self.trials, self.dialect = trials, EntryDialect()
        self.enough = 1  # mentions that mean a capture; more than 1 if it echoes every piece
        self.is_alike = False  # whether Black must keep to the kind of the white piece
        self.usual: set[str] = set()  # the shapes of its lines when it accepts an entry

    def enter(self, *entries: Entry) -> Transcript:
        """Run the program on these entries. Each is one step of the transcript."""
        with self.trials.run() as process:
            for entry in entries:
                for index, line in enumerate(self.lines_for(entry)):
                    self.trials.type(process, line, joins=index > 0)
        return process.transcript

    def lines_for(self, entry: Entry) -> list[str]:
        if entry is None:
            return [self.dialect.done]
        return [line.format(**fields_of(entry)) for line in self.dialect.entry]

    def counts(self, setup: Setup, run: Transcript) -> list[int]:
        words = {black: self.dialect.result.format(**fields_of(black)) for black in setup.black}
        counts = mentions(words, run.pages[-1], self.dialect.no)
        return [counts[black] for black in setup.black]

    @staticmethod
    def has_finished(run: Transcript, entries: int) -> bool:
        """Whether it read that many entries, and then ended or asked something new."""
        asks = [shape(prompt_in(page)) for page in run.pages]
        return len(asks) == entries + 1 and not (run.is_waiting and asks[-1] in asks[1:-1])

    def learn(self) -> Kind:
        """Find the dialect, and return a kind of white piece that the program works with."""
        entries = (EntryDialect(tuple(entry.split("\n"))) for entry in ENTRIES)
        taken = []
        for guess in self.trials.guesses(map(self.trials.settled, entries)):
            for kind in [*KINDS, *self.trials.invented]:
                self.dialect, setup = guess, easy(kind)
                run = self.enter(setup.white, kind.at(setup.black[0].square, BLACK), None)
                if self.has_finished(run, 3) and not run.trouble:
                    taken.append(kind)
                    self.usual = _shapes(run)
                    if self._learn_results(kind, False) or self._learn_results(kind, True):
                        return kind
        if self.trials.is_strict and taken:  # it talks as it should, so its captures are wrong
            return taken[0]
        raise Lost("the captures that it lists")

    def _learn_results(self, kind: Kind, is_alike: bool) -> bool:
        self.is_alike = is_alike and not self.trials.is_strict
        setup = self.adapted(easy(kind))
        run = self.enter(setup.white, *setup.black, None)
        for result in [] if self.has_refused(setup, run) else RESULTS:
            self.dialect = self.trials.settled(self.dialect._replace(result=result))
            safe, *taken, also_safe = self.counts(setup, run)
            if safe == also_safe < max(taken):
                self.enough = min(count for count in taken if count > safe)
                self.usual |= _shapes(run)
                return True
        self.dialect = self.trials.settled(self.dialect._replace(result=RESULTS[0]))
        return False

    def alike(self, kind: Kind, black: PlacedPiece) -> PlacedPiece:
        return kind.at(black.square, BLACK) if self.is_alike else black

    def adapted(self, setup: Setup) -> Setup:
        black = tuple(self.alike(setup.white.piece.kind, each) for each in setup.black)
        return replace(setup, black=black[:4] if says("name", self.dialect.result) else black)

    def has_refused(self, setup: Setup, run: Transcript) -> bool:
        lines = (line for page in run.pages[1:-1] for line in lines_of(page))
        complaints = (shape(line) not in self.usual and says(REFUSAL, line) for line in lines)
        return len(run.pages) < len(setup.black) + 3 or any(complaints)

    def try_out(self, setup: Setup) -> Outcome:
        """Give a Failure, or True for a right answer, or False if it refused the setup."""
        setup = self.adapted(setup)
        run = self.enter(setup.white, *setup.black, None)
        if trouble := run.fault:
            return Failure(trouble, run)
        if self.has_refused(setup, run) or not self.has_finished(run, len(setup.black) + 2):
            return False  # it has a rule of its own, such as no two bishops on one color
        counts = zip(setup.black, self.counts(setup, run), strict=True)
        fault = judge_captures(setup, [black for black, count in counts if count >= self.enough])
        return Failure(fault, run) if fault else True


def _shapes(run: Transcript) -> set[str]:
    return {shape(line) for page in run.pages[1:-1] for line in lines_of(page)}
