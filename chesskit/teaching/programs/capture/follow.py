"""Try a `capture` program on positions. Bad input is judged by its effect on the final answer."""

import re

from chesskit.assignments.captures import MOST_BLACK_PIECES, Setup
from chesskit.rules.colors import BLACK
from chesskit.rules.invented import invent
from chesskit.rules.pieces import KNIGHT, PAWN, QUEEN, Kind
from chesskit.rules.squares import SQUARES
from chesskit.teaching.programs.capture import setups
from chesskit.teaching.programs.capture.learn import KINDS, Entry, Follower
from chesskit.teaching.programs.capture.setups import MIDDLE, easy, reach_of, setup_of
from chesskit.teaching.programs.requirements import Failure, Outcome, failure_in
from chesskit.teaching.programs.transcript import NAME, NEVER_ENDS, Ending, Transcript, says
from chesskit.teaching.programs.trials import Trials, fields_of, quoted
from chesskit.wording import listing

STEPS = "white_piece", "black_pieces", "bad_input", "captures"
WHITE_PIECE, BLACK_PIECES, BAD_INPUT, CAPTURES = STEPS
UNKNOWN = invent("walrus", leaps=[(1, 2)])


def _answer(run: Transcript) -> list[str]:
    """Reduce the last page to its pieces, squares and numbers, so that two runs can be compared."""
    return sorted(re.findall(rf"{NAME.pattern}|{UNKNOWN}|\b[a-h]?\d\b", run.pages[-1].lower()))


class _Examiner:
    """`kind` is a white piece that the program is known to take."""

    def __init__(self, follower: Follower, kind: Kind) -> None:
        self.follower, self.kind = follower, kind
        self.setup = follower.adapted(easy(kind))
        self.usual = follower.enter(self.setup.white, *self.setup.black, None)

    def effect_of(self, entry: Entry, at: int, id: str, what: str) -> Outcome:
        """Insert a bad entry. If the program refuses it, the final answer stays the same."""
        entries: list[Entry] = [self.setup.white, *self.setup.black, None]
        entries.insert(at, entry)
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
        for setup in setups.problems(kind):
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
