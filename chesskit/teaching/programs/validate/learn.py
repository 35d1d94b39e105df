"""Find out how a `validate` program takes its file and its target."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from chesskit.rules.names import parse_placed
from chesskit.rules.pieces import PAWN
from chesskit.rules.squares import Square, parse_square
from chesskit.teaching.programs.judges import YES, Puzzle, is_right, reach_of, read_verdicts
from chesskit.teaching.programs.process.program import CannotRun
from chesskit.teaching.programs.requirements import Lost
from chesskit.teaching.programs.transcript import NO, Transcript, prompt_in, says
from chesskit.teaching.programs.trials import Trials, fields_of, likeliest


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
