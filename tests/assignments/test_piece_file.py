import os
import threading
from contextlib import suppress

import pytest

import chesskit as ck

ROWS = [("Queen", "white", "d", 1), ("Rook", "black", "h", 8), ("Pawn", "black", "b", 7)]
RIGHT = "[white queen at d1, black rook at h8, black pawn at b7]"


def rows(form="{0}, {1}, {2}, {3}", end="\n"):
    return "".join(form.format(*row, n=n, x=ord(row[2]) - 96) + end for n, row in enumerate(ROWS))


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "pieces.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


SAME_AS_CLEAN = {
    **{f"separator {s!r}": rows(s.join(["{0}", "{1}", "{2}", "{3}"])) for s in ",;\t|: "},
    **{f"line end {end!r}": rows(end=end) for end in ["\r\n", "\r", "\r\r\n", "\n\n"]},
    **{
        code: rows().encode(code)
        for code in ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
    },
    "windows title": ("Pi\xe8ces du d\xe9but\n" + rows()).encode("cp1252"),
    "capitals": rows().upper(),
    "stray space": rows("  {0} ,\xa0{1}\u200b,\t{2} , {3}  "),
    "quotes": rows('"{0}",\'{1}\',\u201c{2}\u201d,"{3}"'),
    "a whole row in one cell": '"piece, color, x, y"\n' + rows('"{0}, {1}, {2}, {3}"'),
    "python tuples": rows("('{0}', '{1}', '{2}', {3}),"),
    "numbers": rows("{0},{1},{x},{3}"),
    "floats": rows("{0},{1},{x}.0,{3}.000e+00"),
    "one square": rows("{0} {1} {2}{3}"),
    "color first": rows("{1} {0} {2}{3}"),
    "names with squares": rows("{0}{2}{3}, {1}, {2}, {3}"),
    "only names with squares": rows("{0}_{2}{3}, {1}"),
    "numbered and bulleted": rows("{n}. {0}, {1}, {2}, {3}").replace("1. ", "- "),
    "header": "piece_name, color, pos_X, pos_Y\n" + rows(),
    "header with spaces": "piece name color pos X pos Y\n" + rows("{0} {1} {2} {3}"),
    "header decides order": "Y;X;Colour;Piece\n" + rows("{3};{x};{1};{0}"),
    "header as a comment": "# pos_Y,pos_X,color,piece\n" + rows("{3},{x},{1},{0}"),
    "header separated otherwise": "rank\tfile\tside\ttype\n" + rows("{3},{x},{1},{0}"),
    "extra columns": "id,note,piece,color,square\n"
    + rows('#{n},"a, b #1",{0},{1},{2}{3}').replace("\n#", "\n").lstrip("#"),
    "a cell with a line break": "piece,color,x,y,note\n" + rows('{0},{1},{2},{3},"one\ntwo"'),
    "pandas index": ",piece_name,color,pos_X,pos_Y\n" + rows("{n},{0},{1},{2},{3}"),
    "pandas without names": ",0,1,2,3\n" + rows("{n},{0},{1},{x},{3}"),
    "pandas printed": "  piece color pos_X pos_Y\n" + rows("{n} {0} {1} {2} {3}"),
    "spreadsheet": "sep=;\nWhite pieces, lab 1;;;;\n;;;;\n"
    + rows(";{0};{1};{2};{3};;")
    + ";;;\n\x1a",
    "markdown": "| piece | color | x | y |\n|---|---|---|---|\n"
    + rows("| {0} | {1} | {2} | {3} |"),
    "titles": "King and pawn endings\nGroup B 2\n" + rows(),
    "chess titles": "Queen's Gambit\nWhite vs Black\nKnight test 1\nProblem set Q1\nWhite:\n"
    + rows(),
    "long header names": "Piece name,Piece color,Y coordinate,Column (a-h)\n"
    + rows("{0},{1},{3},{x}"),
    "a reordered header in one cell": '"piece,color,y,x"\n' + rows('"{0},{1},{3},{x}"'),
    "rows that ignore the header": "piece,color,y,x\n" + rows("{1},{0},,{2}{3}"),
    "glued": rows("{0}-{1}-{2}-{3}"),
    "numbers with a hash": rows("#{n} {n} {0} #2, {1}, {2}, {3}"),
    "a long run of line ends": "\r" * 200_000 + rows(),
    "comments": "# King, white, a, 1\n// a note\n"
    + rows("{0}, {1}, {2}, {3}  # king, white, a, 1"),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_a_file_as_people_save_it_reads_like_a_clean_one(file, form):
    assert repr(ck.read_pieces(file(SAME_AS_CLEAN[form]))) == RIGHT


@pytest.mark.parametrize("header", ["", "piece, color, x, y\n"])
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Night, white, f, 3", "did you mean knight?"),
        ("Rook, green, h, 8", '"green" is not a color'),
        ("Dragon, green, h, 8", '"Dragon" is not a piece'),
        ("Bodi the \N{ROBOT FACE} bot, white, 4, 1", "is not a piece"),
        ("K, b, a, 1", '"K" is not a piece'),
        ("Kign a1", "not a piece"),
        ("Dragon green h 8", "not a piece"),
        ("1. Dragon green h 8", "not a piece"),
        ("Rook green h", "not a color"),
        ("K\xf6nig, wei\xdf, 1, 1", "not a piece"),
        ("#N/A,black,a,1", "not a piece"),
        ("Pawn, white, d", "row number is missing"),
        ("Pawn, d, 2", "color"),
        ("Pawn", "color is missing"),
        (", white, d, 2", "name is missing"),
        ("Pawn, white, 2, d", '"d" is not a row'),
        ("Pawn, white, d, 2.5", '"2.5" is not a row'),
        ("Pawn, white, dd, 2", '"dd" is not a column'),
        ("Pawn, white, d, 2, Rook, black, a, 1", "one piece on each line"),
    ],
)
def test_a_bad_row_is_reported_and_the_rest_judged(file, terminal, header, row, cause):
    path = file(f"{header}{row}\n{rows()}")
    status, out, err = terminal("validate", path, "--to", "d4")
    assert (status, len(out.splitlines())) == (1, 3)
    assert err.startswith(f"Line {2 if header else 1}: ") and cause in err
    with pytest.raises(ck.InputError, match="has 1 bad row"):
        ck.read_pieces(path)


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ("King, white, 0, 3", "columns and rows start at 1"),
        ("Rooka1, white, b, 1", "the name says a1 but the row says b1"),
        ("the end", 'Line 4: skipped "the end"'),
    ],
)
def test_warnings_leave_the_status_alone(file, terminal, row, warning):
    status, _, err = terminal("validate", file(rows() + row), "--to", "d4")
    assert status == 0 and warning in err


def test_off_the_board_and_shared_squares_are_verdicts(file, terminal):
    path = file("King,white,z,4\nKing,white,d,3\nRook,black,d,3")
    assert terminal("validate", path, "--to", "D, 4", "--why")[1].splitlines()[:3] == [
        "King at Z, 4 can NOT move to D, 4",
        "  z4 is off the board: columns run from a to h and rows from 1 to 8.",
        "King at D, 3 can move to D, 4",
    ]
    assert "start at 1" in terminal("validate", path, "--to", "a0")[2]


def test_the_target_is_asked_for_until_it_is_a_square(file, terminal):
    status, out, err = terminal("validate", file(rows()), typed="what\nd4\n")
    assert (status, out.splitlines()[0]) == (0, "Queen at D, 1 can move to D, 4")
    assert '"what" is not a square' in err
    assert terminal("validate", file(rows()))[:2] == (1, "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"piece,color,x,y\n", "has no pieces"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "binary"),
        (bytes(100), "binary"),
        (b"PK\x03\x04 a workbook", "save it as CSV"),
        (rows().encode() * 20_000, "1 MB"),
    ],
    ids=range(7),
)
def test_an_unusable_file_gets_one_message(file, terminal, content, message):
    status, out, err = terminal("validate", file(content), "--to", "d4")
    assert (status, out, err.count("\n")) == (1, "", 1) and message in err


def test_a_missing_file_or_a_folder(file, terminal, tmp_path):
    file(rows())
    assert "did you mean" in terminal("validate", tmp_path / "peices.txt")[2]
    assert "is a folder" in terminal("validate", tmp_path)[2]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_an_endless_file_is_refused_without_being_read_whole(tmp_path):
    os.mkfifo(tmp_path / "endless")

    def pour():
        with suppress(BrokenPipeError), open(tmp_path / "endless", "w") as pipe:
            while True:
                pipe.write(rows())

    threading.Thread(target=pour, daemon=True).start()
    with pytest.raises(ck.InputError, match="1 MB"):
        ck.read_pieces(tmp_path / "endless")


@pytest.mark.parametrize("piece", ["color,", "a b,", "1 ", "King,white,a,1,", "color x y pos "])
def test_one_enormous_line_does_not_stop_the_rest(file, terminal, piece):
    path = file(f"{piece * (200_000 // len(piece))}\n{rows()}")
    _, out, err = terminal("validate", path, "--to", "d4")
    assert len(out.splitlines()) == 3 and len(err) < 200


def test_complaints_stay_short_however_bad_the_file(file, terminal):
    err = terminal("validate", file(f"{'x' * 5000}, white, a, 1\n" * 150), "--to", "d4")[2]
    assert len(err) < 2000 and "140 more bad rows" in err
