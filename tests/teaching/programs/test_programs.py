"""chesskit check, on programs in the styles that students write."""

import json
import shutil
import sys

import pytest

from chesskit.rules.paths import Move
from chesskit.rules.squares import GRID, parse_square
from chesskit.teaching.programs import capture, trials, validate
from chesskit.teaching.programs.boards import START_BOARD, learn_views
from chesskit.teaching.programs.check import check_program
from chesskit.teaching.programs.judges import forced
from chesskit.teaching.programs.play import follow as follow_play
from tests.support import PROGRAMS

pytestmark = pytest.mark.slow

needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="no JDK is on PATH")
ONE_LINE, TARGET = 'return pair("Your move: ")', 'input("Target: ")'
FILE, RESULT = 'input("Which file? ")', 'print(f"{black[square]} at {square}")'
ROW = 'print(number, " ".join(row))'
STYLES = {
    "validate, fixed file, two prompts": {FILE: '"chess.txt"', TARGET: 'input("x"), input("y")'},
    "validate, argument, E, 1": {
        FILE: '__import__("sys").argv[1]',
        TARGET: 'input("Target: ").lower().split(", ")',
        "'can' if ok else 'can NOT'": "'valid' if ok else 'invalid'",
    },
    "validate, a name put together": {
        'letter, number = input("Target: ")\n': "",
        "with open": 'letter, number = input("Target: ")\nwith open',
        FILE: '"chess." + "txt"',
    },
    "validate, its own spelling": {'"Rook"': '"Tower"', '"white"': '"White"'},
    "capture, all echoed": {
        "found =": 'print("On the board:", black)\nfound =',
        RESULT: "print(square, black[square])",
    },
    "capture, two kinds for Black too": {
        "or words[1] in black": "or words[0] not in STEPS or words[1] in black"
    },
    "capture, safe ones too": {
        "in found:": "in black:",
        RESULT: 'print("You can" if square in found else "You cannot", "take", square.upper())',
    },
    "play, from 1, 1/0": {
        "int(word) for": "int(word) - 1 for",
        '"Go on? (y/n) ") != "y"': '"More? Yes=1, No=0 ") != "1"',
        ROW: 'print(number + 1, *(side(c)[0] + c.upper() if c != "." else "  " for c in row))',
    },
    "play, four lines, keeps the piece": {
        ONE_LINE: """start = pair("Row of the piece? ") + pair("Its column? ")
    while not is_own(*start):
        start = pair("Not yours. Another row? ") + pair("Its column? ")
    while not is_legal(*start, *(end := pair("To which row? ") + pair("To which column? "))):
        print("It can't go there.")
    return start + end"""
    },
    "play, squares": {
        ONE_LINE: 'return [n for x, y in input("> ").split() for n in (8 - int(y), ord(x) - 97)]'
    },
    "validate, a path from its own folder": {
        FILE: '__import__("os").getcwd() + "/data/pieces.txt"'
    },
    "capture, says the same to every bad line": {
        "A rook or a pawn, please: ": "Hmm. White piece: "
    },
    "play, asks the other way round": {'"Go on? (y/n) ") != "y"': '"Quit? (y/n) ") == "y"'},
    "play, White on row 0": {
        "cell.isupper()": "cell.islower()",
        "(-1 if": "(1 if",
        "else 1,": "else -1,",
    },
}
ANY_NAME = " or words[0] not in NAMES"
GO_ON = 'input("Go on? (y/n) ") != "y"'
SWITCH = '    turn = "Black" if turn == "White" else "White"\n'
# With the requirements that fail, and after a slash those that are not tested. All others pass.
FAULTS = [
    ("validate", {"across * along == 2": "across + along == 3"}, "knight_rule", "knight"),
    (
        "validate",
        {"along) == 1": "along) <= 2", "    ok =": "    1 / (name != 'Queen')\n    ok ="},
        "crashes",
        "king queen no_errors",
    ),
    ("validate", {"    ok =": "    1 / (name != 'King')\n    ok ="}, "crashes", "king no_errors"),
    ("validate", {" or (x, y) == (to_x, to_y)": ""}, "stays_put", "queen rook bishop"),
    ("validate", {"1 <= number <= 8": "True"}, "off_board", "on_board"),
    ("validate", {"in rows:": "in rows[:6]:"}, "no_verdict", "read_file"),
    ("capture", {"                break": ""}, "jumps_over", "captures"),
    ("capture", {"range(1, 8 if": "range(1, 7 if"}, "misses_capture", "captures"),
    ("capture", {" or words[1] == white[1]": ""}, "square_in_use", "bad_input"),
    ("capture", {" or words[1] in black": ""}, "square_in_use", "bad_input"),
    ("capture", {ANY_NAME: ""}, "unknown_name", "bad_input"),
    ("capture", {'["done"] and black': '["done"]'}, "done_too_early", "black_pieces"),
    ("capture", {"len(black) < 16": "True"}, "too_many_pieces", "black_pieces"),
    (
        "capture",
        {
            " or white[0] not in STEPS": "",
            "STEPS[kind]": "STEPS.get(kind, [])",
            "White p": "Rook/pawn p",
        },
        "kind_not_offered",
        "white_piece",
    ),
    (
        "capture",
        {"                break": "", "len(black) < 16": "True", ANY_NAME: ""},
        "too_many_pieces",
        "black_pieces bad_input captures",
    ),
    ("play", {"range(1, far))": "range(2, far))"}, "jumps_over", "queen rook bishop"),
    ("play", {"far == 1": "far == 1 and straight"}, "move_not_played", "king"),
    (
        "play",
        {"right) == 2": "right) in (2, 3)", "far == 1": "far < 3"},
        "king_rule",
        "king knight",
    ),
    ("play", {"rnbqkbnr": "rnbkqbnr", "0 <= c2 < 8": "c2 < 8"}, "wrong_board", "setup input"),
    ("play", {"0 <= c2 < 8": "c2 < 8"}, "off_board", "input"),
    ("play", {"0 <= r2 < 8": "r2 < 8"}, "off_board", "input"),
    ("play", {"0 <= r2 < 8": "True"}, "crashes", "input no_errors"),
    ("play", {SWITCH: ""}, "out_of_turn", "switch_color"),
    ("play", {" and side(board[r][c]) == turn": ""}, "out_of_turn", "switch_color"),
    ("play", {'? ") == "black"': '? ") is None'}, "first_color", "switch_color"),
    ("play", {GO_ON: "False"}, "never_asks", "go_on"),
    ("play", {GO_ON: 'input("Go on? (y/n) ") is None'}, "never_stops", "go_on"),
    (
        "play",
        {
            SWITCH: '    turn = input("Which color moves now, white or black? ").title()\n',
            GO_ON: "0",
        },
        "out_of_turn",
        "switch_color / go_on",
    ),
]


@pytest.fixture(autouse=True)
def fewer_runs(monkeypatch):
    ask_about = validate._Sweep.ask_about

    def about_two_targets(sweep, target):
        if target in ("d4", "e4"):
            ask_about(sweep, target)

    monkeypatch.setattr(validate._Sweep, "ask_about", about_two_targets)
    monkeypatch.setattr(capture, "STARTS", [parse_square("a5")])
    monkeypatch.setattr(follow_play, "GAMES", 2)
    monkeypatch.setattr(trials, "MOST_GUESSES", 60)


def written(folder, name, changes=()):
    source = (PROGRAMS / name).read_text(encoding="utf-8")
    for old, new in dict(changes).items():
        assert old in source
        source = source.replace(old, new)
    (folder / name).write_text(source, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize("style", STYLES)
def test_a_right_program_passes_in_any_style(tmp_path, style):
    job = style.split(",")[0]
    result = check_program(job, written(tmp_path, f"{job}.py", STYLES[style]))
    assert result.status == "passed", str(result)
    assert [path.name for path in tmp_path.iterdir()] == [f"{job}.py"]


def outcomes(result):
    names = {
        outcome: " ".join(name for name, each in result.requirements.items() if each == outcome)
        for outcome in ("failed", "not_tested")
    }
    return " / ".join(names.values()).removesuffix(" / ")


@pytest.mark.parametrize(("job", "changes", "mistake", "failed"), FAULTS)
def test_a_fault_fails_its_own_requirements_and_hides_no_other(
    tmp_path, job, changes, mistake, failed
):
    result = check_program(job, written(tmp_path, f"{job}.py", changes))
    assert (result.mistake, outcomes(result)) == (mistake, failed), str(result)
    assert result.status == ("error" if mistake == "crashes" else "wrong")
    assert all(f"{job}.{name}" in str(result) for name in failed.partition("/")[0].split())


def test_a_crash_whatever_is_typed_is_an_error(tmp_path):
    program = written(tmp_path, "capture.py", {"input(prompt).split()": "input(prompt)()"})
    result = check_program("capture", program)
    assert (result.status, result.to_dict()["requirements"]["captures"]) == ("error", "not_tested")
    program = written(tmp_path, "capture.py", {"input(prompt).split()": "int(input(prompt))"})
    assert check_program("capture", program).status == "unclear"


CAMEL = "[pieces.camel]\nleaps = [[1, 3]]"
JUMPS = "[(a * i, b * j) for a, b in ((1, 3), (3, 1)) for i in (1, -1) for j in (1, -1)]"
KNOWS_CAMELS = {
    "validate": {'"Knight":': '"Camel": {across, along} == {1, 3}, "Knight":'},
    "capture": {'{"rook":': f'{{"camel": {JUMPS}, "rook":'},
}


@pytest.mark.parametrize("job", KNOWS_CAMELS)
def test_last_years_program_fails_only_on_the_invented_piece(tmp_path, job):
    (tmp_path / "chesskit.toml").write_text(CAMEL)
    assert outcomes(check_program(job, written(tmp_path, f"{job}.py"))) == "camel"
    assert check_program(job, written(tmp_path, f"{job}.py", KNOWS_CAMELS[job]))


@pytest.mark.parametrize(
    ("job", "declared", "departs", "step"),
    [
        ("validate", "", "validate, fixed file, two prompts", "read_file"),
        ("capture", "", "capture, a comma", "black_pieces"),
        ("play", 'start = ["white"]', "play, squares", "input"),
    ],
)
def test_a_strict_dialogue_is_a_contract(tmp_path, job, declared, departs, step):
    changes = STYLES.get(departs, {".split()": '.split(", ")'})
    assert check_program(job, written(tmp_path, f"{job}.py", changes))
    (tmp_path / "chesskit.toml").write_text(f"strict = true\n{declared}")
    result = check_program(job, tmp_path / f"{job}.py")
    assert result.requirements[step] == "failed" and "To see it" in str(result)
    assert check_program(job, written(tmp_path, f"{job}.py"))


NAMES = {"k": "King", "q": "Queen", "r": "Rook", "b": "Bishop", "n": "Knight", "p": "Pawn"}


def named(letter):
    return "White" if letter.isupper() else "Black", NAMES[letter.lower()]


@pytest.mark.parametrize(
    ("cell", "empty", "gap", "line"),
    [
        (str, ".", "", "{cells}"),
        (str, "0", " ", "{cells}"),
        (repr, "' '", ", ", "[{cells}]"),
        (str, " ", " | ", "{rank} | {cells} | {rank}\n  +---+---+---+---+---+---+---+---+"),
        (lambda c: c.upper() + named(c)[0][0].lower(), "##", " ", "{row}) {cells}"),
        (lambda c: named(c)[0][0] + c.upper(), "  ", " ", "{cells}"),
        (lambda c: f"[{named(c)[0][0]}. {named(c)[1]:6}]", "[         ]", "", "{row} {cells}"),
        (lambda c: " ".join(named(c)), "Empty", ", ", "Row {row}: {cells}, "),
        (lambda c: " ".join(named(c)), "-", " ", "{cells}"),
        (lambda c: " ".join(named(c)).ljust(12), " " * 12, " ", "{cells}"),
        (lambda c: NAMES[c.lower()], "", "\t", "{rank}\t{cells}\n"),
        (lambda c: chr(0x2654 + "KQRBNPkqrbnp".index(c)), "\u00b7", " ", "{rank} \u2502{cells}"),
    ],
)
def test_the_starting_position_teaches_how_boards_are_drawn(cell, empty, gap, line):
    def drawn(board):
        rows = [gap.join(cell(board[s].letter) if s in board else empty for s in r) for r in GRID]
        lines = [line.format(cells=cells, row=at, rank=8 - at) for at, cells in enumerate(rows)]
        return "\n".join(["Your board", "  a b c d e f g h", *lines, "", "Your move: "])

    view, board = learn_views(drawn(START_BOARD))[0], START_BOARD
    for move in ["a2 a5", "g8 h4", "h1 c6", "d8 e3", "a8 b3"]:
        board = forced(board, Move(*map(parse_square, move.split())))
        assert view.read(drawn(START_BOARD) + "\n" + drawn(board))[1:] == [view.draw(board)]


@needs_java
def test_java_in_packages_with_two_scanners(tmp_path):
    shutil.copytree(PROGRAMS / "lab", tmp_path / "lab")
    assert check_program("validate", tmp_path).status == "passed"
    written(tmp_path, "lab/pieces/Rules.java", {"along == 2;": "along == 2"})
    result = check_program("validate", tmp_path / "lab" / "Main.java")
    assert (result.status, result.mistake) == ("error", "compile_error")
    assert "Rules.java:14" in str(result)


@needs_java
@pytest.mark.parametrize("main", ["public static void main(String[] words)", "void main()"])
def test_java_in_a_file_of_any_name_with_any_main(tmp_path, main):
    body = "{ System.out.println(1 / new int[0].length); }"
    (tmp_path / "lab1.java").write_text(f"public class Chess {{ {main} {body} }}")
    assert "ArithmeticException" in check_program("play", tmp_path / "lab1.java").diagnosis


def test_a_missing_jdk_is_no_mark(monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = check_program("validate", PROGRAMS / "lab")
    assert result.status == "unclear" and "need a JDK" in result.diagnosis


def test_the_job_picks_its_program_from_a_package(tmp_path):
    package = tmp_path / "work"
    package.mkdir()
    written(package, "play.py")
    written(package, "capture.py", {"import sys": "from .shared import sys"})
    (package / "shared.py").write_text("import sys", encoding="utf-8")
    assert "I ran work/capture.py" in str(result := check_program("capture", tmp_path))
    assert result.status == "passed"


def test_what_cannot_be_followed_gets_no_mark_until_settings_explain_it(tmp_path, terminal):
    program = written(tmp_path, "capture.py", {'"done"': '"fin"'})
    status, out, _ = terminal("check", "capture", program)
    assert status == 1 and "couldn't follow" in out
    suggested = out.partition("chesskit.toml:\n")[2].replace('done"', 'fin"')
    (tmp_path / "chesskit.toml").write_text(suggested, encoding="utf-8")
    assert terminal("check", "capture", program)[0] == 0


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("typed = [", "is not TOML"),
        ('tipped = "{x}"', "did you mean typed?"),
        ("typed = 3", "must be written like"),
        ('row = "{piece}"', 'unknown field "piece"'),
        ('[validate]\nfile = "../x.txt"', "inside the program's folder"),
        ('yes = "("', "unterminated"),
        ('strict = "yes"', "true or false"),
        ("[pieces.camel]\nleap = [[1, 3]]", "did you mean leaps?"),
        ("[pieces.camel]\nleaps = [1, 3]", "list of pairs"),
        ('pieces = "camel"', "[pieces.camel]"),
    ],
)
def test_bad_settings_get_one_message(tmp_path, terminal, text, complaint):
    (tmp_path / "my.toml").write_text(text, encoding="utf-8")
    status, out, err = terminal("check", "validate", PROGRAMS, "--settings", tmp_path / "my.toml")
    assert (status, out) == (1, "") and complaint in err


def test_any_command_gets_a_board_and_a_way_to_see_the_fault(tmp_path, terminal, monkeypatch):
    written(tmp_path, "play.py", {"range(1, far))": "range(0))"})
    monkeypatch.chdir(tmp_path)
    status, out, _ = terminal("check", "play", "--", sys.executable, "play.py")
    assert status == 1 and "can't jump over the pawn on a2" in out
    assert "and type: white | 7 0 5 0 | y" in out and "  2  P* P  P" in out


def test_a_function_in_a_script(tmp_path, terminal):
    script = tmp_path / "rules.py"
    rule = "input()\ndef rook(x1, y1, x2, y2):\n    return (x1 == x2) {} (y1 == y2)\n"
    script.write_text(rule.format("!="), encoding="utf-8")
    assert terminal("check", "rook", script)[0] == 0
    script.write_text(rule.format("or"), encoding="utf-8")
    status, out, _ = terminal("check", "rook", script, "--json")
    assert (status, json.loads(out)["mistake"], json.loads(out)["failed"]) == (1, "stays_put", 64)
    assert json.loads(terminal("check", "king", script, "--json")[1])["status"] == "not_attempted"
    assert "did you mean rook?" in terminal("check", "roook", script)[2]
