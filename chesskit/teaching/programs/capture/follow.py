"""Find out how a `capture` program takes pieces and lists them, then set it problems."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from chesskit.assignments.captures import MOST_BLACK_PIECES, Setup
from chesskit.rules.colors import BLACK
from chesskit.rules.pieces import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Kind, PlacedPiece
from chesskit.rules.squares import SQUARES, Square, parse_square
from chesskit.teaching.checker.judge.records import Mistake
from chesskit.teaching.programs.capture.judge import judge_captures, mentions
from chesskit.teaching.programs.process.transcript import Ending, Transcript, lines_of
from chesskit.teaching.programs.reading import NO, distance, prompt_in, says, shape, trouble_in
from chesskit.teaching.programs.trials import Lost, Tally, Trials, fields_of, quoted
from chesskit.wording import listing


class EntryDialect(NamedTuple):
    entry: tuple[str, ...] = ("{name} {x}{y}",)
    done: str = "done"
    result: str = "{x}{y}"
    no: str = NO


ENTRIES = ["{name} {x}{y}", "{name}\n{x}{y}", "{Name} {x}{y}", "{Name} {X}{y}", "{name}, {x}{y}"]
RESULTS = ["{x}{y}", "{x} {y}", "{x}, {y}", "{row}, {x0}", "{x0}, {y0}", "{y0}, {x0}", "{name}"]
KINDS = [ROOK, KNIGHT, PAWN, BISHOP, QUEEN, KING]  # the most often offered first
# Some programs allow no more of a kind than a chess set has.
OFFICERS = [ROOK, KNIGHT, BISHOP, QUEEN, KING, ROOK, KNIGHT, BISHOP]
STARTS = [*map(parse_square, ["d4", "e2", "b7", "a5", "h4", "g6", "e1", "a1", "h8", "d8"])]
REFUSAL = rf"{NO}|error|sorry|again|only|must"
MIDDLE, SAFE, ALSO_SAFE = map(parse_square, ["d4", "a2", "b7"])


def _setup(white: PlacedPiece, squares: Sequence[Square], most: int = 15) -> Setup:
    """Black pieces on the first of these squares. The first four are of different kinds."""
    officers = sorted(OFFICERS, key=lambda kind: kind is white.piece.kind)
    pawns, black = [PAWN] * 8, list[PlacedPiece]()
    for square in dict.fromkeys(squares):
        supply = officers if len(black) < 4 or square.rank in (1, 8) or not pawns else pawns
        if supply and square != white.square:
            black.append(supply.pop(0).at(square, BLACK))
    return Setup(white, tuple(black[:most]))


def _reach(white: PlacedPiece) -> list[Square]:
    return sorted(white.piece.routes[white.square].capturing, key=partial(distance, white.square))


def _easy(kind: Kind) -> Setup:
    return _setup(kind.at(MIDDLE), [SAFE, *_reach(kind.at(MIDDLE))[:2], ALSO_SAFE])


def _problems(kind: Kind) -> Iterator[Setup]:
    """From each start: long captures and those round the edge, near misses, and blockers."""
    random = Random(7)
    for start in STARTS:
        white, (x, y) = kind.at(start), start
        reach, walks = _reach(white), white.piece.routes[start].walks
        lines = [[at for at, _ in steps if at in reach] for steps, *_ in walks]
        misses = sorted((at for at in SQUARES if at not in reach), key=partial(distance, start))
        wraps = [
            Square((x + a - 5) % 8 + 1, (y + b - 5) % 8 + 1) for a, b in _reach(kind.at(MIDDLE))
        ]
        ends = [at for line in lines for at in line[-1:]]
        pairs = [at for line in lines for at in random.sample(line, min(2, len(line)))]
        yield _setup(white, [*ends, *(at for at in wraps if at in misses), *misses[15:]])
        yield _setup(white, misses)
        yield _setup(white, [*pairs, *random.sample(SQUARES, len(SQUARES))])


def _shapes(run: Transcript) -> set[str]:
    return {shape(line) for page in run.pages[1:-1] for line in lines_of(page)}


class Follower:
    def __init__(self, trials: Trials) -> None:
        self.trials, self.dialect = trials, EntryDialect()
        self.enough = 1  # how often the results name a captured piece; an echo names all of them
        self.is_alike = False  # whether Black must keep to the kind of the white piece
        self.usual: set[str] = set()  # the shapes of its lines when it accepts an entry

    def enter(self, *entries: PlacedPiece | None) -> Transcript:
        """One step for each entry. None is the word that ends them."""
        with self.trials.run() as process:
            for entry in entries:
                for index, line in enumerate(self.lines_for(entry)):
                    self.trials.type(process, line, joins=index > 0)
        return process.transcript

    def lines_for(self, entry: PlacedPiece | None) -> list[str]:
        if entry is None:
            return [self.dialect.done]
        return [line.format(**fields_of(entry)) for line in self.dialect.entry]

    def counts(self, setup: Setup, run: Transcript) -> list[int]:
        words = {black: self.dialect.result.format(**fields_of(black)) for black in setup.black}
        counts = mentions(words, run.pages[-1], self.dialect.no)
        return [counts[black] for black in setup.black]

    def accepts(self, kind: Kind) -> bool:
        """With two of a kind that it refuses, it never gets a white piece, and so no further."""
        run = self.enter(kind.at(MIDDLE), kind.at(SAFE, BLACK), None)
        asks = [shape(prompt_in(page)) for page in run.pages]
        return len(asks) == 4 and not (run.is_waiting and asks[-1] in asks[1:-1])

    def learn(self) -> None:
        entries = (EntryDialect(tuple(entry.split("\n"))) for entry in ENTRIES)
        for guess in self.trials.guesses(map(self.trials.settled, entries)):
            for kind in KINDS:
                self.dialect = guess
                if self.accepts(kind):
                    self.usual = _shapes(self.trials.runs[-1])
                    if self.learn_results(kind, False) or self.learn_results(kind, True):
                        return
        raise Lost("the captures that it lists")

    def learn_results(self, kind: Kind, is_alike: bool) -> bool:
        self.is_alike = is_alike
        easy = self.adapted(_easy(kind))
        run = self.enter(easy.white, *easy.black, None)
        for result in [] if self.has_refused(easy, run) else RESULTS:
            self.dialect = self.trials.settled(self.dialect._replace(result=result))
            safe, *taken, also_safe = self.counts(easy, run)
            if safe == also_safe < max(taken):
                self.enough = min(count for count in taken if count > safe)
                self.usual |= _shapes(run)
                return True
        self.dialect = self.trials.settled(self.dialect._replace(result=RESULTS[0]))
        return False

    def alike(self, kind: Kind, black: Sequence[PlacedPiece]) -> tuple[PlacedPiece, ...]:
        return tuple(kind.at(one.square, BLACK) if self.is_alike else one for one in black)

    def adapted(self, setup: Setup) -> Setup:
        black = self.alike(setup.white.piece.kind, setup.black)
        return replace(setup, black=black[:4] if says("name", self.dialect.result) else black)

    def has_refused(self, setup: Setup, run: Transcript) -> bool:
        complaints = (self.is_unusual(page) and says(REFUSAL, page) for page in run.pages[1:-1])
        return len(run.pages) < len(setup.black) + 3 or any(complaints)

    def offered(self) -> list[Kind]:
        """A program that names its choices is held to those, even if it lets others in."""
        kinds = [kind for kind in KINDS if self.accepts(kind)]
        named = [kind for kind in kinds if says(kind.name, self.trials.runs[-1].pages[0])]
        return [
            k for k in kinds if k in named or len(named) < 2 or not self.try_out(_easy(k)).fault
        ]

    def is_unusual(self, page: str) -> bool:
        return any(shape(line) not in self.usual for line in lines_of(page))

    def try_out(self, setup: Setup) -> Tally:
        setup = self.adapted(setup)
        run = self.enter(setup.white, *setup.black, None)
        if trouble := trouble_in(run):
            return Tally(1, "problem", trouble, run)
        if self.has_refused(setup, run):
            return Tally(0, "problem")  # it has a rule of its own, such as no pawn on rank 1
        counts = zip(setup.black, self.counts(setup, run), strict=True)
        fault = judge_captures(setup, [black for black, count in counts if count >= self.enough])
        return Tally(1, "problem", fault, run)

    def simplified(self, setup: Setup, finding: Tally) -> Tally:
        for black in setup.black[::-1]:
            smaller = setup.without(black.square)
            if smaller.black and (again := self.try_out(smaller)).fault:
                setup, finding = smaller, again
        return finding

    def entry_fault(self, kind: Kind) -> Mistake | None:
        """The latest run shows it. An entry counts as let in if it gets the usual confirmation."""
        white, first = kind.at(MIDDLE), ROOK.at(SAFE, BLACK)
        run = self.enter(white, None)
        if run.ending is Ending.ENDED and not says("least|must|error|invalid", run.pages[-1]):
            return Mistake("done_too_early", "Your program takes done before any black piece.")
        crowd = _setup(white, SQUARES, MOST_BLACK_PIECES).black
        for entries, mistake, sentence in [
            ([KNIGHT.at(MIDDLE, BLACK)], "square_in_use", "a piece on the white piece's square"),
            ([first, KNIGHT.at(SAFE, BLACK)], "square_in_use", "a second piece on one square"),
            ([*crowd, PAWN.at("h6", BLACK)], "too_many_pieces", "a 17th black piece"),
        ]:
            if trouble := trouble_in(run):
                return trouble
            run = self.enter(white, *self.alike(kind, entries))
            is_confirmed = says(f"{entries[-1].square}|added|placed|success", run.pages[-1])
            if (
                len(run.pages) == len(entries) + 2
                and is_confirmed
                and run.is_waiting
                and not any(map(self.is_unusual, run.pages[2:]))
            ):
                return Mistake(mistake, f"Your program accepts {sentence}.")
        if len(run.pages) < len(crowd) + 2 and run.ending is Ending.ENDED:
            return Mistake("ends_early", "Your program ends before it has 16 black pieces.")
        return trouble_in(run)


def check(trials: Trials) -> Tally:
    follower = Follower(trials)
    follower.learn()
    kinds, example = follower.offered(), KNIGHT.at("c6")
    listed = follower.dialect.result.format(**fields_of(example))
    trials.found += [
        f'A piece is typed as {quoted(follower.lines_for(example))} and listed with "{listed}".',
        f"White can be a {listing(kinds, 'or')}.",
    ]
    findings = {}
    for setup in [problem for kind in kinds for problem in _problems(kind)]:
        findings[setup] = finding = follower.try_out(setup)
        if finding.transcript and finding.transcript.ending is Ending.STOPPED:
            return finding
    tried = sum(finding.tried for finding in findings.values())
    if wrong := [setup for setup, finding in findings.items() if finding.fault]:
        simplest = follower.simplified(wrong[0], findings[wrong[0]])
        return simplest._replace(tried=tried, failed=len(wrong))
    if fault := follower.entry_fault(kinds[0]):
        return Tally(1, "run", fault, trials.runs[-1])
    if len(kinds) < 2 or tried < len(findings) / 2:
        raise Lost("two kinds of white piece that it works with")
    return Tally(tried, "problem")
