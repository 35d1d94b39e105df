"""Find out how a `validate` program takes its input, and ask it about every piece and target."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from chesskit.rules.colors import COLORS
from chesskit.rules.names import parse_placed
from chesskit.rules.pieces import KINDS, PAWN, Kind, PlacedPiece
from chesskit.rules.squares import SQUARES, Square, parse_square
from chesskit.teaching.checker.judge.records import Picture
from chesskit.teaching.chess_feedback.rule_faults import (
    Question,
    Ruling,
    describe_rule,
    rule_diagram,
)
from chesskit.teaching.programs.judges import (
    YES,
    Puzzle,
    is_right,
    judge_verdicts,
    reach_of,
    read_verdicts,
)
from chesskit.teaching.programs.process.program import CannotRun
from chesskit.teaching.programs.requirements import Failure, Lost
from chesskit.teaching.programs.transcript import NO, Transcript, distance, prompt_in, says
from chesskit.teaching.programs.trials import Assignment, Trials, fields_of, likeliest, quoted


class FileDialect(NamedTuple):
    file: str = "pieces.txt"
    arguments: tuple[str, ...] = ()
    row: str = "{Name}, {color}, {x}, {y}"
    rook: str = "rook"
    header: str = ""
    typed: tuple[str, ...] = ("{file}", "{x}{y}")
    yes: str = YES
    no: str = NO


def puzzle(pieces: str, target: str) -> Puzzle:
    return Puzzle([parse_placed(entry) for entry in pieces.split(", ")], parse_square(target))


# Six pieces, as in the assignment's own file. Each kind can make one of its moves here.
EASY = [
    puzzle("king d3, black rook e8, queen a1, black bishop g2, knight f6, pawn e3", "e4"),
    puzzle("black king h1, rook b2, black queen c2, bishop a2, knight h8, black pawn c7", "c6"),
]
TARGETS = {"{x}{y}": 0, "{x} {y}": 0, "{x}, {y}": 0, "{x},{y}": 0, "{x}\n{y}": 0, "{y}\n{x}": 2}
# How a column is written in the file, and how it is typed.
COLUMNS = {
    ("x", "x"): 0,
    ("X", "X"): 1,
    ("x", "X"): 2,
    ("X", "x"): 3,
    ("x1", "x1"): 3,
    ("x", "x1"): 4,
}
SPELLINGS = [
    *[("color", "Color"), ("color", "COLOR"), ("Name", "name"), ("Name", "NAME")],
    *[("{x}", "{X}"), ("}, {", "},{"), ("rook", "tower")],
]
STEPS = READ_FILE, *_, ON_BOARD = "read_file", *map(str, KINDS), "on_board"
# How many pieces to put in a file. We start with every piece on every square, and go down this
# list if the program takes only shorter files.
SIZES = [sys.maxsize, 32, 16, len(KINDS)]
EDGES = [
    ("rook d4", "d9"),
    ("rook d4", "i4"),
    ("rook d4", "d0"),
    ("rook d9", "d4"),
    ("king i4", "h4"),
]


def filled(templates: Sequence[str], dialect: FileDialect, target: Square) -> list[str]:
    return [text.format(file=dialect.file, **fields_of(PAWN.at(target))) for text in templates]


def ask(
    trials: Trials, dialect: FileDialect, question: Puzzle
) -> tuple[Transcript, list[bool | None]]:
    rows = [dialect.row.format(**fields_of(piece, dialect.rook)) for piece in question.pieces]
    text = "\n".join(filter(None, [dialect.header, *rows]))
    path = _cleared(trials.program.folder, dialect.file)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    shown = "\n  ".join([f"{dialect.file} holds:", *text.splitlines()])
    with trials.run(filled(dialect.arguments, dialect, question.target), shown) as process:
        trials.type(process, *filled(dialect.typed, dialect, question.target))
    _cleared(trials.program.folder, dialect.file)  # or it could make a wrong guess look right
    pages = process.transcript.pages
    page = pages[-1] if len(pages) > len(dialect.typed) else ""
    return process.transcript, read_verdicts(question, page, dialect.yes, dialect.no)


def _cleared(folder: Path, name: str) -> Path:
    """Delete a file. We are not confined, so a link that the program made must not lead us out."""
    path = folder / name
    if not path.parent.resolve().is_relative_to(folder):
        raise CannotRun(f"The program has put a link in the place of {path.parent.name}.")
    path.unlink(missing_ok=True)
    return path


def _score(trials: Trials, dialect: FileDialect, question: Puzzle) -> Counter[bool | None]:
    """Count the program's right yeses under True, and its right noes under False."""
    verdicts = zip(question.pieces, ask(trials, dialect, question)[1], strict=True)
    return Counter(said for piece, said in verdicts if is_right(piece, question.target, said))


def _ways(trials: Trials) -> list[FileDialect]:
    """The ways in which the file may reach the program, the likeliest first."""
    folder, target = trials.program.folder, ("{target}",)
    names = re.findall(r"""["']([\w ./\\-]{0,80}\w\.(?:txt|csv|dat))["']""", trials.program.source)
    names = [n.replace("\\\\", "/").lstrip("/") for n in names if not says(r"e\.g|\.\.", n)]
    for path in sorted(folder.rglob("*.[tc][xs][tv]")):
        # The source may build a file's name from parts, and a command may come without source.
        if path.name in names or not trials.program.announces:
            names.append(path.relative_to(folder).as_posix())
    fixed = [FileDialect(name, typed=target) for name in dict.fromkeys(names or ["chess.txt"])][:4]
    asked = FileDialect(typed=("{file}", *target))
    argument = FileDialect(arguments=("{file}",), typed=target)
    opening = ask(trials, trials.settled(fixed[0])._replace(typed=()), EASY[0])[0]
    if not opening.is_waiting:
        return [argument, *fixed, asked]
    if says(r"file|path|\.txt", prompt_in(opening.pages[0])):
        return [asked, *fixed]
    return [*fixed, argument, asked._replace(typed=(*target, "{file}")), asked]


def _guesses(trials: Trials) -> Iterator[FileDialect]:
    ways = {way: 2 * rank for rank, way in enumerate(dict.fromkeys(_ways(trials)))}
    gaps, names = {", ": 0, ",": 1, " ": 4}, {"{Name}": 0, "{name}": 2, "{NAME}": 3}
    for way, gap, name, (written, typed), target in likeliest(ways, gaps, names, COLUMNS, TARGETS):
        row = gap.join([name, "{color}", "{x}", "{y}"]).replace("x", written)
        lines = "\n".join(way.typed).replace("{target}", target.replace("x", typed))
        yield way._replace(row=row, typed=tuple(lines.split("\n")))


def learn(trials: Trials) -> FileDialect:
    guesses = list(dict.fromkeys(map(trials.settled, _guesses(trials))))
    # A crash on an early piece hides the rest, so the likeliest guesses also get the file reversed.
    backward = EASY[0]._replace(pieces=EASY[0].pieces[::-1])
    for easy, some in ((EASY[0], guesses), (backward, guesses[:12])):
        for guess in trials.guesses(some):
            if trials.is_strict and set(ask(trials, guess, easy)[1]) != {None}:
                return guess
            score = _score(trials, guess, easy)
            if score[True] >= 2 and (score[False] or _score(trials, guess, EASY[1])[False]):
                return _best_spelling(trials, guess)
    raise Lost("verdicts on the pieces of a file")


def _best_spelling(trials: Trials, dialect: FileDialect) -> FileDialect:
    """Try other spellings, since a wrong one may affect few pieces: only a pawn needs its color."""

    def misses(dialect: FileDialect) -> int:
        """Count only the missing yeses, since a program may say no to any unknown name."""
        rights = sum(target in reach_of(placed) for pieces, target in EASY for placed in pieces)
        return rights - sum(_score(trials, dialect, easy)[True] for easy in EASY)

    fewest = misses(dialect)
    for old, new in SPELLINGS:
        row, rook, *typed = (
            t.replace(old, new) for t in (dialect.row, dialect.rook, *dialect.typed)
        )
        variant = trials.settled(dialect._replace(row=row, rook=rook, typed=tuple(typed)))
        if fewest and variant != dialect and (count := misses(variant)) < fewest:
            fewest, dialect = count, variant
    headed = trials.settled(dialect._replace(header="piece_name, color, pos_X, pos_Y"))
    return headed if fewest and misses(headed) < fewest else dialect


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
    for each in SQUARES:
        sweep.ask_about(each)
    if sweep.sizes != SIZES:
        trials.found.append(f"Its verdicts were sampled, in files of {sweep.sizes[0]} pieces.")
    for kind in sweep.kinds:
        sweep.judge_rule(kind)
    lengths = (1, 12) if sweep.kinds else ()
    sweep.judge_files(READ_FILE, [_file(sweep.kinds, n, target, Counter()) for n in lengths])
    edges = [puzzle(*edge) for edge in EDGES]
    sweep.judge_files(ON_BOARD, [e for e in edges if e.pieces[0].piece.kind in sweep.kinds])


JOB = Assignment(check, STEPS, READ_FILE, FileDialect()._asdict(), r"\.txt|file|can not|target")
