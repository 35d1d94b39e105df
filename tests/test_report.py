"""What a report shows of the learner's own code, and that it is true."""

import re
from random import Random

import pytest
from learner_code import answer, check, run_cell

import chesskit as ck
from chesskit.checking.ask import code_view
from chesskit.checking.move_words import STEPS, _all_phrases, name_steps
from chesskit.checking.page import report_html

QUEEN = """
def queen(x1, y1, x2, y2):
    if x1 == x2 and y1 == y2:
        return False
    if abs(x1 - x2) == abs(y1 - y2):
        return True
    if x1 == x2 or y1 - y2:
        return True
    return False
"""
XY = "lambda x1, y1, x2, y2: "
MOVED = " and (x1, y1) != (x2, y2)"
JUMP = "abs((x2 - x1) * (y2 - y1)) == 2"


@pytest.fixture(scope="module")
def queen():
    return check("queen", QUEEN)


def test_each_condition_has_its_values_and_the_one_that_decided_is_marked(queen):
    assert queen.blame == ("queen", 7, "if x1 == x2 or y1 - y2:")
    assert (
        "   7       if x1 == x2 or y1 - y2:\n"
        "              4 == 2      4 - 3\n"
        "              False       1, which counts as true   <- this let d4 to b3 through\n"
    ) in str(queen)
    assert "return False" not in str(queen)  # neither of them ran


def test_each_clause_has_a_board(queen):
    boards = {clause.code: clause.diagram.marks for clause in queen._report.clauses}
    assert boards["x1 == x2"]["reachable"] == {(4, y) for y in range(1, 9) if y != 4}
    assert len(boards["y1 - y2"]["extra"]) == 36 and len(boards["y1 - y2"]["reachable"]) == 20
    assert boards["missed by every part"]["missed"] == {(x, 4) for x in range(1, 9) if x != 4}
    assert report_html(queen).count("<img") == 1 + len(boards) == 5


def test_a_clause_that_refuses_and_one_that_is_never_true():
    source = QUEEN.replace("x1 == x2 and", "x1 == x2 or").replace("or y1 - y2", "or y1 == y2")
    clauses = {(c.line, c.code): c.summary for c in check("queen", source)._report.clauses}
    assert clauses[3, "y1 == y2"] == "refuses 7 right moves"
    assert clauses[7, "y1 == y2"] == "lets nothing through"


def test_a_move_counts_for_every_clause_that_lets_it_through():
    clauses = check("rook", XY + "x1 == x2 or y1 == y2")._report.clauses
    assert [c.summary for c in clauses] == ["lets through 7 right moves and 1 wrong one (d4)"] * 2


def test_only_a_line_that_is_the_whole_repair_is_said_to_mend_it():
    both = "def forward(color):\n    if color == 'White':\n        return 1\n    if color == 'Black':\n        return -1\n"
    swapped = "def make_move(board, r1, c1, r2, c2):\n    board[r1][c1] = '.'\n    board[r2][c2] = board[r1][c1]\n"
    result = check("forward", both)
    assert result.mistake == "exact_text" and str(result).count("part of a repair is here") == 2
    assert "every case pass" not in str(result)
    assert "moving this line makes every case pass" in str(check("make_move", swapped))


def test_a_repair_that_replaces_a_right_line_marks_no_place():
    source = "def rook(x1, y1, x2, y2):\n    valid = False\n    if x1 == x2 + 3:\n        valid = True\n    return valid\n"
    result = check("rook", source)
    assert result.fix and not any(line.repair for line in result._report.listings[0].lines)


@pytest.mark.parametrize(
    "body",
    [
        "match (x1 == x2, y1 == y2):\n        case (True, False):\n            return True\n    return False",
        "é = '♞'; same = x1 == x2\n    if same: return True\n    return (y1 == y2 and  # a rank\n        x1 < x2)",
        "def near(a, b):\n        return a <= b\n    return near(x1, x2) != near(y1, y2)",
    ],
)
def test_unusual_code_is_shown_like_any_other(body):
    result = check("rook", f"def rook(x1, y1, x2, y2):\n    {body}\n")
    assert re.search("(this|these) (let|refused) d4", str(result))
    assert "itself" not in report_html(result)


def test_a_parameter_that_is_never_used():
    result = check(
        "count_moves",
        "game = ck.Game()\ndef count_moves(fen):\n    return len(game.legal_moves())\n",
    )
    assert result.mistake == "unused_parameter" and "takes game from outside" in result.diagnosis


def test_a_repair_leaves_right_lines_alone():
    edits = [
        ("1 <= x + right <= 8 and", "0 < x + right < 9 and"),
        ("((x + right, y + up))", "(x + right, y + up)"),
    ]
    result = check("knight_moves", edits)
    assert result.mistake == "loose_pair" and "0 < x + right < 9" in result.fix


def test_the_fix_is_kept_for_the_last_hint(queen):
    mended = next(line for line in queen.fix.splitlines() if line not in QUEEN)
    assert check("queen", queen.fix + "\n") and mended.strip() not in str(queen)
    check("queen", QUEEN)
    assert queen.fix in ck.hint("queen", 3) and queen.fix not in ck.hint("queen", 2)
    assert report_html(queen).count("<details>") == 4


def test_a_report_repeats(queen):
    assert check("queen", QUEEN).to_dict() == queen.to_dict()


@pytest.mark.parametrize(
    ("name", "rule", "words"),
    [
        ("knight", f"{JUMP} or (abs(x2 - x1), y2 - y1) == (2, 4)", "all the right moves, but it also goes 2 to either side and 4 up"),
        ("bishop", "abs(x2 - x1) == abs(y2 - y1) > 0 and not x2 < x1 < x1 + y2 - y1", "never goes diagonally up and to the left"),
        ("knight", "x2 - x1 in (0, y2 - y1, y1 - y2) or y1 == y2", "This is the queen's rule"),
        ("rook", "abs(x2 - x1) + abs(y2 - y1) == 1", "never goes more than 1 straight"),
    ],
)  # fmt: skip
def test_what_the_rule_does_in_chess_words(name, rule, words):
    hidden = eval(XY + rule)  # the words need no source
    assert words in str(ck.check(name, hidden))


def test_a_phrase_never_names_a_move_that_it_should_not():
    random, phrases = Random(1), _all_phrases()
    for _ in range(40):
        within = set().union(*random.sample(list(phrases.values()), 3))
        steps = set(random.sample(sorted(within), min(len(within), 5)))
        first = min(steps)
        words = name_steps(steps, within, first, "and").removesuffix(", among others")
        named = [phrases[phrase] for phrase in re.split(", and |, ", words)]
        assert first in named[0] and all(each <= within <= STEPS for each in named)


def test_staying_put_comes_after_the_larger_fault():
    result = check("king", XY + "abs(x2 - x1) <= 1 or abs(y2 - y1) <= 1")
    assert "king(4, 4, 4, 4)" not in str(result) and result.mistake == "and_or"
    assert str(result).splitlines()[-2].endswith("also allows staying put.")


def test_a_helper_that_fails_its_own_check_comes_first():
    source = "def gap(a, b):\n    return b - a\n" + ck.solution("bishop") + "\n"
    result = check("bishop", source.replace('gap = ck.mine("gap")', ""))
    assert 'ck.check("gap", gap)' in str(result).splitlines()[1]
    assert result.blame == ("gap", 2, "return b - a") and result.fix.startswith("def gap")
    assert re.search(r"gap\(4, \d\) gave -1", str(result))


def test_a_helper_that_passes_its_own_check_is_never_blamed():
    result = check("queen", [("rook(x1, y1, x2, y2)", "rook(x1, y1, x1, y2)")])
    assert result.blame.function == "queen" and "def rook" not in str(result)


def test_a_right_helper_that_is_asked_the_impossible_is_not_blamed():
    source = "def pawn_can_advance(board, r1, c1, r2, c2):\n    return path_is_clear(board, r1, c1, r2, c2)\n"
    result = check("pawn_can_advance", source)
    assert result.status == "stopped" and result.blame[:2] == ("pawn_can_advance", 2)
    assert "inside path_is_clear, which passes its check" in str(result)


def test_the_pass_that_went_wrong_is_the_one_shown():
    result = check("knight_moves", [("1 <= x + right", "0 <= x + right")])
    assert "(pass 6 of 8)" in str(result) and "(0, 3)   <- this item should not" in str(result)
    missing = check("knight_moves", [("1 <= x + right", "2 <= x + right")])
    assert "2 <= 3 + -2 <= 8" in str(missing)


@pytest.mark.parametrize(
    ("name", "written", "unsaid"),
    [
        ("forward", [('"white"', '"White"')], "has to decide"),
        ("pawn_step", [("return x1", "if x1"), ("forward(color)", "forward(color):\n        return True")], "quotes"),
        ("make_move", [("board[r2][c2]", "board[c2][r2]")], "first"),
        ("path_is_clear", "lambda *case: False", "start"),
        ("camel", XY + "abs(x2 - x1) in (1, 3) and abs(y2 - y1) in (1, 3)", "knight"),
        ("knight", XY + "(x2 - x1, y2 - y1) in [(1, 2), (2, 1), (2, -2), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]", "negative"),
    ],
)  # fmt: skip
def test_a_report_does_not_send_the_learner_to_mend_what_is_right(name, written, unsaid):
    result = check(name, written)
    assert result.status == "wrong" and unsaid not in str(result)


@pytest.mark.parametrize(
    ("name", "written", "mistake"),
    [
        ("pawn_step", [("x1 == x2 and y2 - y1 == forward(color)", "x1 == x2 and color == 'white' and y2 == y1 + 1 or color == 'black' and y2 == y1 - 1")], "precedence"),
        ("king", XY + "(abs(x2 - x1) == 0 or 1) and abs(y2 - y1) < 2" + MOVED, "bare_value"),
        ("knight_moves", [("    squares = []\n", ""), ("jumps:\n", "jumps:\n        squares = []\n")], "reset_in_loop"),
        ("steps_right", "x = 5\ndef steps_right(x1, x2):\n    return x - x1\n", "outer_variable"),
        ("on_board", "def on_board(x, y):\n    return 1 <= x <= 8\n    return 1 <= y <= 8\n", "after_return"),
        ("two_jumps", "lambda x, y: [knight_moves(a, b) for a, b in knight_moves(x, y)]", "nested_list"),
        ("make_move", [('c1] = "."', 'c1] == "."')], "compares_only"),
        ("parse_square", [(".lower()", ".lower")], "not_called"),
        ("path_is_clear", [("False\n    return True", "False\n        else:\n            return True")], "return_in_loop"),
    ],
)  # fmt: skip
def test_a_reason_is_given_where_the_code_bears_it_out(name, written, mistake):
    result = check(name, written)
    assert result.mistake == mistake, str(result)


def test_code_that_remembers_is_shown_without_values_that_would_not_match():
    source = "calls = iter(range(1, 999))\ndef gap(a, b):\n    a = b\n    return next(calls)\n"
    result = check("gap", source)
    assert "gave 1." in str(result) and "   4       return next(calls)" in str(result)
    assert not any(line.notes for line in result._report.listings[0].lines)


WRITERS = [
    "open(TARGET, 'a').write('x')",
    "import os; os.system(f'echo x>> {TARGET}')",
    "Path(TARGET).open('a').write('x')",
    "LOG.write('x'); LOG.flush()",
    "saver('x')",
]


@pytest.mark.parametrize("writes", WRITERS)
def test_edited_code_never_writes(writes, tmp_path):
    """The line never runs as it stands, but one small edit would make it."""
    target = tmp_path / "written"
    with target.open("w") as log:
        given = {"TARGET": str(target), "LOG": log, "Path": type(target), "saver": log.write}
        source = f"def gap(a, b):\n    if a > 99:\n        {writes}\n    return a * b + 77\n"
        assert ck.check("gap", run_cell(source, given)["gap"]).status == "wrong"
    assert target.read_text() == ""


def test_edited_code_leaves_the_learners_data_alone():
    cell = run_cell(
        "KEPT = [1]\ndef gap(a, b):\n    if a > 99:\n        KEPT.pop()\n    return 77\n"
    )
    assert not ck.check("gap", cell["gap"]) and cell["KEPT"] == [1]


def test_the_learners_text_stays_text():
    markup = "<img src=x onerror=alert(1)></script>$1$"
    page = report_html(check("gap", f"def gap(a, b):\n    text = {markup!r}\n    return text\n"))
    assert "<img src=x" not in page and page.count("</script>") == 1
    assert "$1$" not in re.sub('data-run="[^"]*"|<script>.*</script>', "", page, flags=re.S)


def test_a_panel_is_shown_the_helper_that_decided():
    board = ck.Game().grid()
    page = code_view(answer("is_legal"), (board, "white", 6, 4, 4, 4), "e2 to e4")
    assert "pawn_rule(-2, 0, True) gave False" in page and "this refused e2 to e4" in page
    assert code_view(max, (1, 2), "e2 to e4") == ""
