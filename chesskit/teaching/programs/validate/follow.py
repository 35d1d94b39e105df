"""Find out how a `validate` program takes its file and its target, then ask it everything."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from chesskit.rules.colors import COLORS
from chesskit.rules.names import parse_placed
from chesskit.rules.pieces import KINDS, PAWN, PlacedPiece
from chesskit.rules.squares import SQUARES, Square, parse_square
from chesskit.teaching.checker.judge.records import Mistake, Picture
from chesskit.teaching.chess_feedback.rule_faults import (
    Question,
    Ruling,
    describe_rule,
    rule_diagram,
)
from chesskit.teaching.programs.process.transcript import Transcript
from chesskit.teaching.programs.reading import NO, distance, prompt_in, says
from chesskit.teaching.programs.trials import Lost, Tally, Trials, fields_of, likeliest, quoted
from chesskit.teaching.programs.validate.judge import (
    YES,
    Puzzle,
    is_right,
    judge_verdicts,
    reach_of,
    read_verdicts,
)
from chesskit.wording import listing


class FileDialect(NamedTuple):
    file: str = "pieces.txt"
    arguments: tuple[str, ...] = ()
    row: str = "{Name}, {color}, {x}, {y}"
    rook: str = "rook"
    header: str = ""
    typed: tuple[str, ...] = ("{file}", "{x}{y}")
    yes: str = YES
    no: str = NO


def _question(pieces: str, target: str) -> Puzzle:
    return Puzzle([parse_placed(entry) for entry in pieces.split(", ")], parse_square(target))


# Six pieces, as in the assignment's own file. Each kind can make one of its moves here.
EASY = [
    _question("king d3, black rook e8, queen a1, black bishop g2, knight f6, pawn e3", "e4"),
    _question("black king h1, rook b2, black queen c2, bishop a2, knight h8, black pawn c7", "c6"),
]
EVERY_PIECE = [kind.at(at, color) for kind in KINDS for color in COLORS for at in SQUARES]
EDGES = [
    ("rook d4", "d9"),
    ("rook d4", "i4"),
    ("rook d4", "d0"),
    ("rook d9", "d4"),
    ("king i4", "h4"),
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
Answers = dict[tuple[PlacedPiece, Square], bool | None]


def _filled(templates: Sequence[str], dialect: FileDialect, target: Square) -> list[str]:
    return [text.format(file=dialect.file, **fields_of(PAWN.at(target))) for text in templates]


def _ask(
    trials: Trials, dialect: FileDialect, question: Puzzle
) -> tuple[Transcript, list[bool | None]]:
    rows = [dialect.row.format(**fields_of(piece, dialect.rook)) for piece in question.pieces]
    with (
        trials.providing(dialect.file, "\n".join(filter(None, [dialect.header, *rows]))),
        trials.run(_filled(dialect.arguments, dialect, question.target)) as process,
    ):
        for line in _filled(dialect.typed, dialect, question.target):
            trials.type(process, line)
    is_heard = len(process.transcript.pages) > len(dialect.typed)
    page = process.transcript.pages[-1] if is_heard else ""
    return process.transcript, read_verdicts(question, page, dialect.yes, dialect.no)


def _score(trials: Trials, dialect: FileDialect, question: Puzzle) -> Counter[bool | None]:
    """How many times it rightly says yes, and rightly says no."""
    verdicts = zip(question.pieces, _ask(trials, dialect, question)[1], strict=True)
    return Counter(said for piece, said in verdicts if is_right(piece, question.target, said))


def _ways(trials: Trials) -> list[FileDialect]:
    """The ways in which the file may reach the program, the likeliest first."""
    folder, target = trials.program.folder, ("{target}",)
    names = re.findall(r"""["']([\w ./\\-]{0,80}\w\.(?:txt|csv|dat))["']""", trials.program.source)
    names = [n.replace("\\\\", "/") for n in names if not says(r"e\.g|\.\.|^[/\\]", n)]
    for path in sorted(folder.rglob("*.[tc][xs][tv]")):
        # Its name may be put together from parts, and a command's source may not be here.
        if path.name in names or not trials.program.announces:
            names.append(path.relative_to(folder).as_posix())
    fixed = [FileDialect(name, typed=target) for name in dict.fromkeys(names or ["chess.txt"])][:4]
    asked, argument = (
        FileDialect(typed=("{file}", *target)),
        FileDialect(arguments=("{file}",), typed=target),
    )
    opening = _ask(trials, trials.settled(fixed[0])._replace(typed=()), EASY[0])[0]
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


def _learn(trials: Trials) -> FileDialect:
    for guess in trials.guesses(map(trials.settled, _guesses(trials))):
        score = _score(trials, guess, EASY[0])
        if score[True] >= 2 and (score[False] or _score(trials, guess, EASY[1])[False]):
            return _best_spelling(trials, guess)
    raise Lost("verdicts on the pieces of a file")


def _best_spelling(trials: Trials, dialect: FileDialect) -> FileDialect:
    """Only some pieces may depend on a spelling, as the pawn does on that of its color."""

    def misses(dialect: FileDialect) -> int:
        return sum(len(easy.pieces) - _score(trials, dialect, easy).total() for easy in EASY)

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


def _files(size: int) -> Iterator[Puzzle]:
    """A file for each target: every piece, or else those on which we know the least so far."""
    random, asked = Random(size), Counter[object]()
    for target in SQUARES:
        if size == len(EVERY_PIECE):
            yield Puzzle(EVERY_PIECE, target)
            continue

        def trait(placed: PlacedPiece, target: Square = target) -> object:
            (piece, (x, y)), is_pawn = placed, placed.piece.kind is PAWN
            return piece.kind, target.file - x, target.rank - y, is_pawn and (piece, y in (2, 7))

        def worth(placed: PlacedPiece, target: Square = target) -> float:
            return 4 * asked[trait(placed)] + (
                0 if target in reach_of(placed) else distance(placed.square, target)
            )

        pieces: dict[Square, PlacedPiece] = {}
        for kind in islice(cycle(KINDS), size):
            free = [p for p in EVERY_PIECE if p.piece.kind is kind and p.square not in pieces]
            placed = min(random.sample(free, len(free)), key=worth)
            pieces[placed.square] = placed
            asked[trait(placed)] += 1
        yield Puzzle([*pieces.values()], target)


def _fault_in(trials: Trials, dialect: FileDialect, question: Puzzle) -> Mistake | None:
    return judge_verdicts(question, *_ask(trials, dialect, question))


def _sweep(trials: Trials, dialect: FileDialect, size: int) -> Answers | None:
    """Its verdicts on files of this size, or None if it doesn't get through the first."""
    answers: Answers = {}
    for question in _files(size):
        transcript, verdicts = _ask(trials, dialect, question)
        said = {(p, question.target): v for p, v in zip(question.pieces, verdicts, strict=True)}
        is_silent = any(v is None and not is_right(*move, v) for move, v in said.items())
        if is_silent and not answers and size > len(KINDS):
            return None
        if transcript.trouble and is_silent:  # the pieces after the first silent one had no turn
            return answers | dict(islice(said.items(), verdicts.index(None) + 1))
        answers |= said
    return answers


def _shown_again(
    trials: Trials, dialect: FileDialect, placed: PlacedPiece, target: Square, said: bool | None
) -> Tally | None:
    """A fault counts once it comes back in a file so small that we can't have misread it."""
    others = [p for p in EASY[0].pieces if p.name != placed.name]
    spare = next(at for at in SQUARES if at not in [placed.square, *(p.square for p in others)])
    six = [placed, *(p._replace(square=spare) if p.square == placed.square else p for p in others)]
    for pieces in ([placed], six):
        transcript, verdicts = _ask(trials, dialect, Puzzle(pieces, target))
        fault = judge_verdicts(Puzzle([placed], target), transcript, verdicts[:1])
        # Words on the piece that we can't read are not the same as no verdict.
        is_missing = transcript.trouble or not says(rf"\b{placed.name}", transcript.pages[-1])
        if fault and verdicts[0] == said and (said is not None or (pieces is six and is_missing)):
            return _finding(trials, dialect, fault, target)
    return None


def _finding(trials: Trials, dialect: FileDialect, fault: Mistake, target: Square) -> Tally:
    """For the latest run."""
    arguments = _filled(dialect.arguments, dialect, target)
    return Tally(1, "run", fault, trials.runs[-1], file=trials.file, arguments=arguments)


def _simplest(move: tuple[PlacedPiece, Square]) -> tuple[int, ...]:
    (_, start), target = move
    return distance(start, Square(4, 4)), distance(start, target)


def _largest_fault(trials: Trials, dialect: FileDialect, answers: Answers) -> Tally | None:
    wrong = [move for move, said in answers.items() if not is_right(*move, said)]
    moving = [(placed, target) for placed, target in wrong if placed.square != target]
    [(piece, _)] = Counter(placed.piece for placed, _ in moving or wrong).most_common(1)
    own = sorted((move for move in answers if move[0].piece is piece), key=_simplest)
    lead = min((move for move in moving or wrong if move[0].piece is piece), key=_simplest)
    behavior = ""
    boards: tuple[Picture, ...] = ()
    # Only with all of a piece's verdicts can we say what its rule always does.
    if len(own) == len(SQUARES) ** 2 and all(answers[move] is not None for move in wrong):
        rule = [
            Ruling(Question(*placed, at), at in reach_of(placed), bool(answers[placed, at]))
            for placed, at in own
        ]
        fault = describe_rule(rule)
        asked, behavior = fault.lead.question, fault.behavior or (fault.mistake or ("", ""))[1]
        lead = PlacedPiece(piece, asked.start), asked.target
        boards = (Picture(rule_diagram(asked, rule)),)
    finding = _shown_again(trials, dialect, *lead, answers[lead])
    if not finding or not finding.fault:
        return None
    others = sorted({f"the {p.name}" for p, _ in moving if p.piece.kind is not piece.kind})
    staying = sorted({f"the {p.name}" for p, target in wrong if p.square == target})
    aside = [f"There are also faults with {listing(others)}."] * bool(others)
    aside += [f"It lets {listing(staying)} stay put."] * bool(staying)
    return finding._replace(
        tried=len(answers),
        unit="verdict",
        failed=len(wrong),
        fault=finding.fault._replace(pictures=boards or finding.fault.pictures),
        behavior=behavior if moving else "",
        aside=" ".join(aside),
    )


def check(trials: Trials) -> Tally:
    dialect = _learn(trials)
    way = "as an argument" if dialect.arguments else f"by the name {dialect.file}"
    way = "by asking for its name" if "{file}" in dialect.typed else way
    king = EASY[0].pieces[0]
    typed = _filled([line for line in dialect.typed if line != "{file}"], dialect, EASY[0].target)
    row = dialect.row.format(**fields_of(king))
    trials.found.append(f'It gets the file {way}, with rows such as "{row}".')
    trials.found += [f"The target e4 is typed as {quoted(typed)}."] * bool(typed)
    for size in (len(EVERY_PIECE), 32, 16, len(KINDS)):
        if (answers := _sweep(trials, dialect, size)) is None:
            continue
        if size < len(EVERY_PIECE):
            trials.found[2:] = [f"Its verdicts were sampled, in files of {size} pieces."]
        if all(is_right(*move, said) for move, said in answers.items()):
            return _other_files(trials, dialect) or Tally(len(answers), "verdict")
        if finding := _largest_fault(trials, dialect, answers):
            return finding
    raise Lost("the same verdict on a piece each time")


def _other_files(trials: Trials, dialect: FileDialect) -> Tally | None:
    """Files of other lengths, and squares that are off the board."""
    edges = [_question(*edge) for edge in EDGES]
    for question in [Puzzle(EASY[0].pieces[:1], EASY[0].target), next(_files(12)), *edges]:
        if fault := _fault_in(trials, dialect, question):
            return _finding(trials, dialect, fault, question.target)
    return None
