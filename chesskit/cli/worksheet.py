"""chesskit worksheet: a fresh piece file and its answer key, or one for each name in a roster."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from chesskit.assignments.worksheet import MOST_PIECES, make_worksheet
from chesskit.files import write_new
from chesskit.html import render
from chesskit.rules.squares import GRID
from chesskit.teaching.grading.roster import read_roster, told_apart
from chesskit.teaching.isolation.copying import safe_name
from chesskit.teaching.workspace.folder import typed_folder
from chesskit.wording import InputError, plural


def add_arguments(parser: ArgumentParser) -> None:
    seed = parser.add_argument(
        "--seed",
        metavar="N",
        type=int,
        required=True,
        default=1,
        help="the same N gives the same files; with a roster it may be left out",
    )

    def roster(word: str) -> Path:
        seed.required = False
        return Path(word)

    parser.add_argument("--roster", metavar="FILE", type=roster, help="names, or a class's CSV")
    parser.add_argument("--pieces", metavar="N", type=int, help="on each sheet; default: 6 to 14")
    parser.add_argument("--out", metavar="DIR", default=".", help="default: the current folder")


def run(arguments: Namespace) -> int:
    folder, seed = typed_folder(arguments.out), arguments.seed
    if (count := arguments.pieces) is not None and not 1 <= count <= MOST_PIECES:
        raise InputError(f"--pieces must be from 1 to {MOST_PIECES}.")
    if arguments.roster:
        names = [student.name for student in read_roster(arguments.roster).students]
        _for_a_class(names, seed, count, folder)
        return 0
    worksheet = make_worksheet(seed, count)
    pieces, key = (folder / f"worksheet-{seed}{end}.txt" for end in ("", "-key"))
    _write({pieces: worksheet.piece_file().encode(), key: worksheet.answer_key().encode()})
    print(f"Pieces: {pieces}\nTarget: {worksheet.target}\nAnswer key: {key}")
    return 0


def _for_a_class(names: list[str], seed: int, count: int | None, folder: Path) -> None:
    # Seeded by name, so that a student who joins late changes nobody else's sheet.
    sheets = {name: make_worksheet(f"{seed} {name}", count) for name in told_apart(names)}
    handouts, keys = folder / f"worksheets-{seed}", folder / f"worksheets-{seed}-keys"
    files = {
        handouts / "print.html": _page(sheets=sheets, keys=False),
        keys / "keys.html": _page(sheets=sheets, keys=True),
    }
    for name, sheet in zip(told_apart(map(safe_name, sheets)), sheets.values(), strict=True):
        files[handouts / f"{name} to {sheet.target}.txt"] = sheet.piece_file().encode()
    _write(files)
    print(f"{plural(len(sheets), 'sheet')}: {handouts / 'print.html'}, beside the piece files")
    print(f"Answer keys: {keys / 'keys.html'}")


def _page(**values: object) -> bytes:
    return render(__package__, "worksheets.html", grid=GRID, **values).encode(errors="replace")


def _write(files: dict[Path, bytes]) -> None:
    for path, content in files.items():
        if not write_new(path, content) and path.read_bytes() != content:
            raise InputError(f"{path} exists and holds something else; rename it and try again.")
