"""Find out how a `capture` program takes pieces and lists them, and try it on positions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from chesskit.assignments.captures import MOST_BLACK_PIECES, Setup
from chesskit.rules.colors import BLACK
from chesskit.rules.invented import invent
from chesskit.rules.pieces import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Kind, PlacedPiece
from chesskit.rules.squares import SQUARES, Square, parse_square
from chesskit.teaching.programs.judges import judge_captures, mentions
from chesskit.teaching.programs.requirements import Failure, Lost, Outcome, failure_in
from chesskit.teaching.programs.transcript import (
    NAME,
    NEVER_ENDS,
    NO,
    Ending,
    Transcript,
    distance,
    lines_of,
    prompt_in,
    says,
    shape,
)
from chesskit.teaching.programs.trials import Assignment, Trials, fields_of, quoted
from chesskit.wording import listing

ENTRIES = ["{name} {x}{y}", "{name}\n{x}{y}", "{Name} {x}{y}", "{Name} {X}{y}", "{name}, {x}{y}"]
RESULTS = ["{x}{y}", "{x} {y}", "{x}, {y}", "{row}, {x0}", "{x0}, {y0}", "{y0}, {x0}", "{name}"]
KINDS = [ROOK, KNIGHT, PAWN, BISHOP, QUEEN, KING]  # the most often offered first
REFUSAL = rf"{NO}|error|sorry|again|only|must"
Entry = PlacedPiece | None  # None stands for the word that ends the entries, such as "done"
STEPS = "white_piece", "black_pieces", "bad_input", "captures"
WHITE_PIECE, BLACK_PIECES, BAD_INPUT, CAPTURES = STEPS
UNKNOWN = invent("walrus", leaps=[(1, 2)])
# Some programs allow no more of a kind than a chess set has.
OFFICERS = [ROOK, KNIGHT, BISHOP, QUEEN, KING, ROOK, KNIGHT, BISHOP]
STARTS = [*map(parse_square, ["d4", "e2", "b7", "a5", "h4", "g6", "e1", "a1", "h8", "d8"])]
MIDDLE = parse_square("d4")
SAFE = [*map(parse_square, ["a2", "b7", "h2", "g8"])]  # few pieces in the middle can reach these


class EntryDialect(NamedTuple):
    entry: tuple[str, ...] = ("{name} {x}{y}",)
    done: str = "done"
    result: str = "{x}{y}"
    no: str = NO


def setup_of(white: PlacedPiece, squares: Sequence[Square], most: int = 15) -> Setup:
    """Put black pieces on up to `most` of the squares. The first four differ in kind."""
    officers = sorted(OFFICERS, key=lambda kind: kind is white.piece.kind)
    pawns, black = [PAWN] * 8, list[PlacedPiece]()
    for square in dict.fromkeys(squares):
        supply = officers if len(black) < 4 or square.rank in (1, 8) or not pawns else pawns
        if supply and square != white.square:
            black.append(supply.pop(0).at(square, BLACK))
    return Setup(white, tuple(black[:most]))


def reach_of(white: PlacedPiece) -> list[Square]:
    return sorted(white.piece.routes[white.square].capturing, key=partial(distance, white.square))


def easy(kind: Kind) -> Setup:
    """The first and the last black piece are safe, and the two between them can be captured."""
    reach = reach_of(kind.at(MIDDLE))
    first, last, *_ = (at for at in [*SAFE, *SQUARES] if at not in [*reach, MIDDLE])
    return setup_of(kind.at(MIDDLE), [first, *reach[:2], last])


def problems(kind: Kind) -> Iterator[Setup]:
    """Yield three setups for each start: far and wrapped-around targets, near misses, blockers."""
    random = Random(7)
    for start in (at for at in STARTS if kind is not PAWN or 1 < at.rank < 8):
        white, (x, y) = kind.at(start), start
        reach, paths = reach_of(white), white.piece.routes[start].paths
        lines = [[at for at in path.squares if at in reach] for path in paths if path.squares]
        misses = sorted((at for at in SQUARES if at not in reach), key=partial(distance, start))
        wraps = [
            Square((x + a - 5) % 8 + 1, (y + b - 5) % 8 + 1) for a, b in reach_of(kind.at(MIDDLE))
        ]
        ends = [at for line in lines for at in line[-1:]]
        pairs = [at for line in lines for at in random.sample(line, min(2, len(line)))]
        yield setup_of(white, [*ends, *(at for at in wraps if at in misses), *misses[15:]])
        yield setup_of(white, misses)
        yield setup_of(white, [*pairs, *random.sample(SQUARES, len(SQUARES))])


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


def _answer(run: Transcript) -> list[str]:
    """Reduce the last page to its pieces, squares and numbers, so that two runs can be compared."""
    return sorted(re.findall(rf"{NAME.pattern}|{UNKNOWN}|\b[a-h]?\d\b", run.pages[-1].lower()))


class _Examiner:
    """Judges bad input by its effect on the final answer. The program takes a white `kind`."""

    def __init__(self, follower: Follower, kind: Kind) -> None:
        self.follower, self.kind = follower, kind
        self.setup = follower.adapted(easy(kind))
        self.entries = [self.setup.white, *self.setup.black, None]
        self.usual = follower.enter(*self.entries)

    def effect_of(self, entry: Entry, at: int, id: str, what: str) -> Outcome:
        """Insert a bad entry. If the program refuses it, the final answer stays the same."""
        entries = [*self.entries[:at], entry, *self.entries[at:]]
        run = self.follower.enter(*entries)
        if trouble := run.fault:
            return Failure(trouble, run)
        if self.usual.trouble or not self.follower.has_finished(run, len(entries)):
            return False
        if _answer(run) == _answer(self.usual):
            return True
        sentence = f"Your program must refuse {what}, but that entry changes its final answer."
        return failure_in(run, id, sentence)

    def is_all_it_needs(self, entry: Entry) -> Transcript | None:
        """Give this as the only black piece, and return the run if the program answers or fails."""
        entries = [self.setup.white, *filter(None, [entry]), None]
        run = self.follower.enter(*entries)
        is_answered = run.ending is Ending.ENDED and len(run.pages) == len(entries) + 1
        is_complaint = says("least|must|error|invalid", run.pages[-1])
        return run if run.trouble or (is_answered and not is_complaint) else None

    def black_pieces(self) -> list[Outcome]:
        if run := self.is_all_it_needs(None):
            sentence = "Your program takes done before any black piece."
            return [failure_in(run, "done_too_early", sentence)]
        white, reach = self.setup.white, reach_of(self.setup.white)
        safe = setup_of(white, [at for at in SQUARES if at not in reach], MOST_BLACK_PIECES)
        crowd = [self.follower.alike(self.kind, black) for black in safe.black]
        full = self.follower.enter(white, *crowd, None)
        if full.trouble or len(full.pages) < len(crowd) + 2:
            sentence = "Your program ends before it has 16 black pieces."
            return [failure_in(full, "ends_early", sentence)]
        last = self.follower.alike(self.kind, PAWN.at(reach[0], BLACK))
        run = self.follower.enter(white, *crowd, last, None)
        counts = [self.follower.counts(Setup(white, (last,)), each)[0] for each in (full, run)]
        is_listed = len(run.pages) == len(crowd) + 4 and counts[1] > counts[0]
        failure = failure_in(run, "too_many_pieces", "Your program accepts a 17th black piece.")
        return [failure if is_listed or run.trouble else True]

    def bad_input(self) -> list[Outcome]:
        taken = self.setup.black[1]
        other = QUEEN if taken.piece.kind is KNIGHT else KNIGHT
        second, onto_white = (
            self.follower.alike(self.kind, other.at(at, BLACK)) for at in (taken.square, MIDDLE)
        )
        # The unknown piece is typed before the real one on its square, so taking it has an effect.
        stranger = UNKNOWN.at(taken.square, BLACK)
        outcomes = [self.effect_of(second, 3, "square_in_use", f"a second piece on {taken.square}")]
        insists = not self.is_all_it_needs(None)
        for entry, id, what in [
            (onto_white, "square_in_use", "a piece on the white piece's square"),
            (stranger, "unknown_name", f"a piece called {UNKNOWN}"),
        ]:
            outcomes.append(self.effect_of(entry, 2, id, what))
            if insists and (run := self.is_all_it_needs(entry)):
                outcomes.append(failure_in(run, id, f"Your program accepts {what}."))
        return outcomes

    def as_white(self, kind: Kind) -> Outcome:
        """Offer this kind on h7 ahead of the usual white piece, and give True if it is refused."""
        return self.effect_of(kind.at("h7"), 0, "kind_not_offered", f"a white {kind}")

    def captures(self, kind: Kind) -> list[Outcome]:
        tried = []
        for setup in problems(kind):
            if isinstance(outcome := self.follower.try_out(setup), Failure):
                return [self._simplified(setup, outcome)]
            tried.append(outcome)
        return [sum(tried) >= len(tried) / 2]

    def _simplified(self, setup: Setup, failure: Failure) -> Failure:
        for black in () if failure.fault.id == NEVER_ENDS else setup.black[::-1]:
            smaller = setup.without(black.square)
            if smaller.black and isinstance(again := self.follower.try_out(smaller), Failure):
                setup, failure = smaller, again
        return failure


def check(trials: Trials) -> None:
    follower = Follower(trials)
    known = follower.learn()
    examiner, example = _Examiner(follower, known), KNIGHT.at("c6")
    listed = follower.dialect.result.format(**fields_of(example))
    trials.found.append(
        f'A piece is typed as {quoted(follower.lines_for(example))} and listed with "{listed}".'
    )
    named = [kind for kind in KINDS if says(kind.name, examiner.usual.pages[0])]
    offered, refusals = [], [examiner.as_white(UNKNOWN)]
    for kind in KINDS:
        if kind is known or follower.try_out(easy(kind)) is True:
            offered.append(kind)
        elif isinstance(refusal := examiner.as_white(kind), Failure):
            # It accepts this kind but answers wrongly. That is a fault of its captures, unless its
            # opening offers only other kinds, in which case it should have refused this one.
            is_offered = kind in named or len(named) < 2
            offered += [kind] * is_offered
            refusals += [refusal] * (not is_offered)
    trials.found.append(f"White can be a {listing([*offered, *trials.invented], 'or')}.")
    trials.steps.record(CAPTURES, [each for kind in offered for each in examiner.captures(kind)])
    for kind in trials.invented:
        if kind is not known and examiner.as_white(kind) is True:
            trials.fails(kind.name, "kind_refused", f"Your program does not take a white {kind}.")
        else:
            trials.steps.record(kind.name, examiner.captures(kind))
    trials.steps.record(WHITE_PIECE, [*refusals, len(offered) + len(trials.invented) > 1])
    trials.steps.record(BLACK_PIECES, examiner.black_pieces())
    trials.steps.record(BAD_INPUT, examiner.bad_input())


JOB = Assignment(check, STEPS, BLACK_PIECES, EntryDialect()._asdict(), r"done|captur|\b16\b|take")
