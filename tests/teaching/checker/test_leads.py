"""A report with no fix still leads to the fault, and marks no line that may be right."""

import pytest

import chesskit as ck
from chesskit.teaching.checker.run.source import definitions_of
from chesskit.teaching.workspace.folder import course_at
from tests.support.learner_code import run_cell
from tools.slips import Slip, solved

pytestmark = pytest.mark.slow

MOVES = "g = ck.Game(fen=fen); found = []; for m in g.legal_moves():;  g.play(m); "
# The first line, the others with "; " between them, and words that the diagnosis must have.
ANSWERS = [
    ("gap(a, b)", "abs(a - b)", "Only return hands it back"),
    ("is_square(text)", "return text[1] in '12345678'", "index 1, but text has 1 character"),
    ("parse_entry(text)", "words = text.split(); return words[-3]", "words has 2 items"),
    ("material(pieces)", "for at in pieces:;  POINTS[at]", "key (3, 6), which POINTS lacks"),
    ("material(pieces)", "return sum(POINTS[n] for n in set(pieces.values()))", "only once"),
    (
        "add_black(black, white_square, text)",
        "name, at = parse_entry(text); return True",
        "is None",
    ),
    ("parse_square(text)", "return (column_number(text[0]), int(text[-1]))", "two digits"),
    ("promote_at(row, index)", "piece = row[index]; if piece == 'P':;  piece = 'Q'", "row[...] ="),
    ("points_per_game(w, d, lost)", "return round((w + d / 2) / (w + d), 2)", "parameter lost"),
    ("two_right(x)", "one = step_right(x); two = step_right(x); return two", "second must get 5"),
    ("has_doubled_pawns(columns)", "return set(columns) != columns", "never equal"),
    ("note_route(known, square, jump)", "known[jump] = [square] + [jump]", "is a new list"),
    ("direction(a, b)", "return 1 if b > a else -1", "a third case"),
    (
        "parse_color(text)",
        "return {'w': 'white', 'b': 'black'}.get(text.strip().lower()[:1])",
        "whole word",
    ),
    ("color_of(letter)", "return 'white' if letter.isupper() else 'black'", "case of its own"),
    (
        "short_captures(name, square, black)",
        "return [at for at in black if can_reach(name, 'white', *square, *at)]",
        "A white pawn captures 1 up and 1 to either side",
    ),
    (
        "captures(name, square, black)",
        "return [at for at in black if nothing_between(square, at, black)]",
        "must not be called in this case",
    ),
    (
        "fits_rule(letter, r1, c1, r2, c2)",
        "if letter in 'Pp':;  return pawn_step(c1, r1, c2, r2, color_of(letter)); "
        "rules = {'K': king, 'Q': queen, 'R': rook, 'B': bishop, 'N': knight}; "
        "return rules[letter.upper()](c1, r1, c2, r2)",
        "Your pawns go backward",
    ),
    ("make_move(board, r1, c1, r2, c2)", "board[r2][c2] = board[r1][c1]", "is still on"),
    (
        "play_program()",
        "board, color = start_board(), input('Who starts? '); while True:;  "
        "show_board(board, color);  move = ask_until('Move? ', parse_move);  "
        "if is_legal(board, color, *move):;   make_move(board, *move);   "
        "color = 'black' if color == 'white' else 'white';   show_board(board, color);  "
        "if input('Go on? ') == 'n':;   return",
        "ask for another move at once",
    ),
    ("can_castle(fen)", "return 'K' in fen.split()[2] or 'q' in fen.split()[2]", "through check"),
    ("checking_moves(fen)", MOVES + "return found", "Undo each move"),
    (
        "mates_in_one(fen)",
        MOVES + " if not g.legal_moves():;   found.append(m);  g.undo(); return found",
        "stalemate",
    ),
    ("all_directions(a, b)", "return list({(a, b), (-a, b), (a, -b), (-a, -b)})", "change places"),
    ("archbishop()", "return ck.invent('archbishop', leaps=[(1, 2), (1, 1)])", "A bishop rides"),
    (
        "next_ring(ring, seen)",
        "return list({t for s in ring for t in jumps_from(s)})",
        "is in seen",
    ),
    (
        "star_par(start, stars)",
        "return sum(knight_distance(start, s) for s in stars)",
        "from start",
    ),
    ("is_safe(queens, x, y)", "return all(a != x and b != y for a, b in queens)", "a diagonal"),
    (
        "add_queens(queens, watch)",
        "x = len(queens) + 1; for y in range(1, 9):;  if is_safe(queens, x, y):;   "
        "if full := add_queens(queens + [(x, y)], watch):;    return full",
        "eight queens already",
    ),
    (
        "can_reach(name, color, x1, y1, x2, y2)",
        "rules = {'king': king, 'queen': queen, 'rook': rook, 'bishop': bishop, 'knight': knight}; "
        "if name in rules:;  return on_board(x2, y2) and rules[name](x1, y1, x2, y2); "
        "return on_board(x2, y2) and pawn(x1, y1, x2, y2, color)",
        "starts off the board",
    ),
    ("find_bug(suspect, trusted)", "return (4, 4, 5, 6)", "the same answer"),
]


def check(header, body):
    name, lines = header.partition("(")[0], body.replace("; ", "\n ")
    return ck.check(name, Slip(name, f"def {header}:\n {lines}\n", 0).function())


def marked(result):
    lines = [line for listing in result._report.listings for line in listing.lines]
    return [
        line for line in lines if line.remark or line.repair or any(n.decided for n in line.notes)
    ]


@pytest.mark.parametrize(("header", "body", "words"), ANSWERS, ids=[each[0] for each in ANSWERS])
def test_the_diagnosis_names_the_fault(header, body, words):
    assert words in check(header, body).diagnosis


@pytest.mark.parametrize(
    ("header", "body"),
    [
        (
            "is_safe(queens, x, y)",
            "for a, b in queens:;  if a == x or b == y:;   return False; return True",
        ),
        (
            "is_legal(board, color, r1, c1, r2, c2)",
            "if not (on_board(r1 + 1, c1 + 1) and on_board(r2 + 1, c2 + 1)):;  return False; "
            "p = board[r1][c1]; if p == '.' or not fits_rule(p, r1, c1, r2, c2):;  return False; "
            "return p in 'Nn' or path_is_clear(board, r1, c1, r2, c2)",
        ),
        ("king_cases()", "return [(4, 4, 4, 5, True), (4, 4, 4, 6, False)]"),
    ],
)
def test_no_line_is_marked_for_one_that_is_missing(header, body):
    result = check(header, body)
    assert result.diagnosis and not marked(result) and not result._report.clauses


def test_an_unused_parameter_is_named_only_if_the_answer_depends_on_it():
    task = ck.exercise("area", lambda a, b, log: a * b, [(2, 3, ""), (2, 4, ""), (2, 4, "on")])
    wrong = run_cell("def area(a, b, log):\n    return a + 40\n")["area"]
    assert ck.check(task, wrong).diagnosis.endswith("never uses its parameter b.")


@pytest.mark.parametrize(
    ("header", "body", "nonsense"),
    [
        ("two_right(x)", "one = step_right(x); two = step_right(x); return two", "def step_right"),
        ("pawn_worth(y)", "worth = 1; if y == 8:;  worth = worth + 9; return worth", "*"),
        ("is_knight_move(text)", "if text == ' ':;  return False; return text[0] == 'N'", "' '"),
        (
            "column_index(x)",
            "try:;  return range(1, 9).index(x); except ValueError as error:;  print(str(error))",
            "int(str",
        ),
    ],
)
def test_no_fix_passes_by_luck_or_changes_a_lessons_example(header, body, nonsense):
    assert nonsense not in (check(header, body).fix or "")


def test_a_good_entry_must_not_get_the_reply_of_a_refused_one():
    solution = definitions_of(solved("capture_program"))[0].text
    twice = solution.replace(
        "if add_black(", "add_black(black, square, text)\n        if add_black("
    )
    result = ck.check("capture_program", Slip("capture_program", twice, 0).function())
    assert result.mistake == "refuses_good_entry"


def test_a_sign_after_the_equals_sign_is_turned_around():
    body = "slow = 0; for t in times:;  if t > 60:;   slow =+ 1; return slow"
    result = check("count_slow_moves(times)", body)
    assert result.mistake == "sign_after_equals" and "slow += 1" in result.fix


def test_a_right_pair_is_not_swapped_to_cancel_a_mistake_above_it():
    result = check("square_at(number)", "x = number // 8 + 1; y = number % 8 + 1; return (x, y)")
    assert result.fix is None and "whole rows" in result.diagnosis


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("finisher", "return random_player(game)", "return candidate", "left to random_player"),
        ("play_game", '== "white"', "== white", 'Text needs quotes: "white"'),
        ("greedy_player", "lambda move: move_value(game, move)", "move_value", "Use a lambda"),
        ("greedy_player", "random.shuffle(candidates)", "pass", "the same answer every time"),
        ("balance", "elif letter.islower():", "else:", "Each empty square"),
        ("clever_player", "promise > best", "promise >= best", "only seems equal"),
        ("clever_player", "promise = -", "promise = ", "With a best one"),
    ],
)
def test_the_final_projects_usual_mistakes_are_named(name, old, new, said):
    source = definitions_of(solved(name))[0].text.replace(old, new)
    assert said in str(ck.check(name, Slip(name, source, 0).function()))


SEARCH = """
import copy
def best_value(game, depth):
    if depth == 0 or game.outcome:
        return score(game)
    values = []
    for move in game.legal_moves():
        (after := copy.deepcopy(game)).play(move)
        values.append(-best_value(after, depth - {}))
    return max(values)
"""


def test_a_search_that_passes_its_depth_is_told_so_and_one_on_copies_is_right():
    given = {"score": course_at().solution_of("score")}
    right, wrong = (run_cell(SEARCH.format(step), dict(given))["best_value"] for step in (1, 2))
    assert ck.check(right)
    assert "must pass on depth - 1" in ck.check(wrong).diagnosis
