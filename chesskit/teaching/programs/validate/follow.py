"""Ask a `validate` program about every piece and every target."""

import sys
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from chesskit.rules.colors import COLORS
from chesskit.rules.pieces import KINDS, PAWN, Kind, PlacedPiece
from chesskit.rules.squares import SQUARES, Square
from chesskit.teaching.checker.judge.records import Picture
from chesskit.teaching.chess_feedback.rule_faults import (
    Question,
    Ruling,
    describe_rule,
    rule_diagram,
)
from chesskit.teaching.programs.judges import Puzzle, is_right, judge_verdicts, reach_of
from chesskit.teaching.programs.requirements import Failure
from chesskit.teaching.programs.transcript import distance, says
from chesskit.teaching.programs.trials import Trials, fields_of, quoted
from chesskit.teaching.programs.validate.learn import EASY, FileDialect, ask, filled, learn, puzzle

STEPS = READ_FILE, *_, ON_BOARD = "read_file", *map(str, KINDS), "on_board"
# How many pieces to put in a file. We start with every piece on every square, and go down this
# list if the program takes only shorter files.
SIZES = [sys.maxsize, 32, 16, len(KINDS)]
SWEPT = SQUARES
EDGES = [
    ("rook d4", "d9"),
    ("rook d4", "i4"),
    ("rook d4", "d0"),
    ("rook d9", "d4"),
    ("king i4", "h4"),
]


def _file(kinds: Sequence[Kind], size: int, target: Square, asked: Counter[object]) -> Puzzle:
    """Fill a file with every piece, or with the `size` pieces that we have asked least about."""
    every = {kind: [kind.at(at, color) for color in COLORS for at in SQUARES] for kind in kinds}
    if size == SIZES[0]:
        return Puzzle([placed for kind in kinds for placed in every[kind]], target)

    def trait(placed: PlacedPiece) -> object:
        (piece, (x, y)), is_pawn = placed, placed.piece.kind is PAWN
        return piece.kind, target.file - x, target.rank - y, is_pawn and (piece, y in (2, 7))

    def worth(placed: PlacedPiece) -> float:
        far = 0 if target in reach_of(placed) else distance(placed.square, target)
        return 4 * asked[trait(placed)] + far

    random, pieces = Random(f"{size} {target}"), dict[Square, PlacedPiece]()
    for kind in islice(cycle(sorted(kinds, key=asked.__getitem__)), size):
        free = [placed for placed in every[kind] if placed.square not in pieces]
        placed = min(random.sample(free, len(free)), key=worth)
        pieces[placed.square] = placed
        asked.update([trait(placed), kind])
    return Puzzle([*pieces.values()], target)


class _Sweep:
    """Asks about every target. A kind that stops the program is failed, and then left out."""

    def __init__(self, trials: Trials, dialect: FileDialect) -> None:
        self.trials, self.dialect = trials, dialect
        self.kinds, self.sizes = [*KINDS, *trials.invented], list(SIZES)
        self.answers: dict[tuple[PlacedPiece, Square], bool | None] = {}
        self._asked = Counter[object]()

    def ask_about(self, target: Square) -> None:
        while self.kinds:
            question = _file(self.kinds, self.sizes[0], target, self._asked)
            verdicts = ask(self.trials, self.dialect, question)[1]
            said = {
                (placed, target): v for placed, v in zip(question.pieces, verdicts, strict=True)
            }
            silent = [move for move in said if said[move] is None and not is_right(*move, None)]
            if not silent:
                self.answers |= said
                return
            kind = silent[0][0].piece.kind
            if failure := self.shown_again(*silent[0], None):
                self.trials.steps.fails(kind.name, failure)
                self.kinds.remove(kind)
            elif len(self.sizes) > 1:
                del self.sizes[0]
            else:
                self.kinds.remove(kind)  # we can't tell why, so it is not tested

    def shown_again(self, placed: PlacedPiece, target: Square, said: bool | None) -> Failure | None:
        """Try a fault again in a tiny file. It counts only then, as we may misread a long one."""
        others = [p for p in EASY[0].pieces if p.name != placed.name and p.piece.kind in self.kinds]
        taken = [placed.square, *(other.square for other in others)]
        spare = next(at for at in SQUARES if at not in taken)
        others = [p._replace(square=spare) if p.square == placed.square else p for p in others]
        for pieces in ([placed], [placed, *others][: len(KINDS)]):
            transcript, verdicts = ask(self.trials, self.dialect, Puzzle(pieces, target))
            fault = judge_verdicts(Puzzle([placed], target), transcript, verdicts[:1])
            # If it names the piece, it may have given a verdict in words that we can't read.
            is_missing = transcript.trouble or not says(rf"\b{placed.name}", transcript.pages[-1])
            is_missing = is_missing or self.trials.is_strict
            if fault and verdicts[0] == said and (said is not None or (pieces[1:] and is_missing)):
                return Failure(fault, transcript)
        return None

    def judge_rule(self, kind: Kind) -> None:
        answers = {move: said for move, said in self.answers.items() if move[0].piece.kind is kind}
        wrong = [move for move, said in answers.items() if not is_right(*move, said)]
        if not wrong:
            self.trials.steps.passes(kind.name)
            return
        wrong = [(placed, target) for placed, target in wrong if placed.square != target] or wrong
        [(piece, _)] = Counter(placed.piece for placed, _ in wrong).most_common(1)
        own = sorted((move for move in answers if move[0].piece is piece), key=_simplest)
        lead, behavior = min((move for move in wrong if move[0].piece is piece), key=_simplest), ""
        boards: tuple[Picture, ...] = ()
        # Only with all of a piece's verdicts can we say what its rule always does.
        if len(own) == len(SQUARES) ** 2:
            rule = [
                Ruling(Question(*placed, at), at in reach_of(placed), bool(answers[placed, at]))
                for placed, at in own
            ]
            fault = describe_rule(rule)
            asked, behavior = fault.lead.question, fault.behavior or (fault.mistake or ("", ""))[1]
            lead = PlacedPiece(piece, asked.start), asked.target
            boards = (Picture(rule_diagram(asked, rule)),)
        if failure := self.shown_again(*lead, answers[lead]):
            shown = failure.fault._replace(pictures=boards or failure.fault.pictures)
            behavior = behavior if lead[0].square != lead[1] else ""
            self.trials.steps.fails(kind.name, Failure(shown, failure.transcript, behavior))

    def judge_files(self, step: str, questions: Sequence[Puzzle]) -> None:
        """A wrong verdict on a real move is the fault of that piece's rule, not of this step."""
        for question in questions:
            transcript, verdicts = ask(self.trials, self.dialect, question)
            fault = judge_verdicts(question, transcript, verdicts)
            if fault and (step == ON_BOARD or None in verdicts or transcript.trouble):
                self.trials.steps.fails(step, Failure(fault, transcript))
            self.trials.steps.passes(step)


def _simplest(move: tuple[PlacedPiece, Square]) -> tuple[int, ...]:
    (_, start), target = move
    return distance(start, Square(4, 4)), distance(start, target)


def check(trials: Trials) -> None:
    dialect = learn(trials)
    way = "as an argument" if dialect.arguments else f"by the name {dialect.file}"
    way = "by asking for its name" if "{file}" in dialect.typed else way
    target = EASY[0].target
    typed = filled([line for line in dialect.typed if line != "{file}"], dialect, target)
    row = dialect.row.format(**fields_of(EASY[0].pieces[0]))
    trials.found.append(f'It gets the file {way}, with rows such as "{row}".')
    trials.found += [f"The target e4 is typed as {quoted(typed)}."] * bool(typed)
    sweep = _Sweep(trials, dialect)
    for each in SWEPT:
        sweep.ask_about(each)
    if sweep.sizes != SIZES:
        trials.found.append(f"Its verdicts were sampled, in files of {sweep.sizes[0]} pieces.")
    for kind in sweep.kinds:
        sweep.judge_rule(kind)
    lengths = (1, 12) if sweep.kinds else ()
    sweep.judge_files(READ_FILE, [_file(sweep.kinds, n, target, Counter()) for n in lengths])
    edges = [puzzle(*edge) for edge in EDGES]
    sweep.judge_files(ON_BOARD, [e for e in edges if e.pieces[0].piece.kind in sweep.kinds])
