"""The lessons' three whole programs."""

import pytest

import chesskit as ck
from chesskit.course.answers import find_answers
from chesskit.course.lessons import homes
from chesskit.course.mine import SOLUTIONS, load

ROW, TURN = 'print(number, " ".join(board[number]))', 'print(f"It is {color}\'s turn.")'
TARGET = 'x, y = parse_square(input("Target square: "))'
LOOP, VERDICT = "    for piece in pieces:\n", 'print(f"{piece.name.title()} at'
FIRST = 'input("Who starts, white or black? ").strip().lower()'


def row(template):
    return {ROW: f'print(f"{template}" + " ".join(board[number]))'}


RIGHT = [
    ("play", row("{number}. ")),
    ("play", row("{number}) ")),
    ("play", row("Row {number}: ")),
    ("play", row("\\x1b[1;31m{number}\\x1b[0m ")),
    ("play", {ROW: 'print(number, *board[number], "", sep=" \u2502 "); print("\u2500" * 30)'}),
    ("play", {ROW: 'print(str(number) + "".join(board[number]))'}),
    ("play", {"            return\n": '            return input("Press Enter to finish")\n'}),
    ("play", {"        color = {": '        print(f"End of {color}\'s turn.")\n        color = {'}),
    ("play", {'input("Your move: ")': "input()"}),
    ("validate", {LOOP: f'    print("Looking at which pieces can move to", target)\n{LOOP}'}),
    (
        "validate",
        {VERDICT: f'print(piece.name, "at", start, "can move to it?")\n        {VERDICT}'},
    ),
    ("validate", {VERDICT: 'print(f"\\x1b[32m{piece.name.title()} at'}),
    ("validate", {'move to {target}")': 'move to {target}")\n    input("Press Enter to finish")'}),
    ("validate", {'input("Target square: ")': '__import__("sys").stdin.readline().strip()'}),
    ("capture", {'print("No captures")': 'print("No captures")\n    input("Press Enter")'}),
    ("capture", {'input("Black piece, or done: ")': "input()"}),
]
WRONG = [
    ("play", {"len(numbers) != 4": "len(numbers) < 4"}, "error", "value_error"),
    ("play", {"It is {color}'s": "It is white's"}, "wrong", "wrong_turn"),
    ("play", {TURN: 'print("white\'s turn")', '"Your move: "': "color"}, "wrong", "wrong_turn"),
    ("play", {TURN: "pass"}, "wrong", "turn_not_named"),
    ("play", {FIRST: '"white"'}, "wrong", "no_first_question"),
    ("play", {"not is_legal(board, color, r1, c1, r2, c2)": "False"}, "wrong", "pawn_rule"),
    (
        "play",
        {"make_move(board, r1, c1, r2, c2)\n        color": "color"},
        "wrong",
        "move_not_played",
    ),
    ("play", {'print("That move is not allowed.")': ""}, "wrong", "says_nothing"),
    ("play", {"in range(8):\n        print": "in range(7):\n        print"}, "wrong", "no_board"),
    ("play", {"board[number]))": "board[7 - number]))"}, "wrong", "wrong_board"),
    ("play", {'== "n"': '== "no"'}, "wrong", "asks_too_often"),
    (
        "validate",
        {LOOP: f"{LOOP}        if piece is not pieces[0]: {TARGET}\n"},
        "wrong",
        "asks_too_often",
    ),
    ("validate", {"{verdict} move": "{verdict.lower()} move"}, "wrong", "wording"),
    ("validate", {VERDICT: VERDICT.replace('f"', '"')}, "wrong", "braces_printed"),
    ("validate", {"in pieces:": "in pieces[:1]:"}, "wrong", "no_verdict"),
    ("validate", {"piece.name, piece.color,": 'piece.name, "white",'}, "wrong", "pawn_rule"),
    ("capture", {"len(found) == 0": "True"}, "wrong", "none_and_some"),
    ("capture", {"len(found) == 0": "False"}, "wrong", "no_result"),
    ("capture", {"len(black) < 16": "True"}, "wrong", "asks_too_often"),
    ("capture", {"len(black) == 0": "False"}, "wrong", "ends_early"),
    ("capture", {'print("Added.")': "pass"}, "wrong", "says_nothing"),
    ("capture", {"[x - 1]": "[x - 2]"}, "wrong", "misses_capture"),
    ("capture", {"in found:": "in black:"}, "wrong", "extra_capture"),
]


def checked(job, changes):
    name = f"{job}_program"
    namespace = load(find_answers(name, homes(name, SOLUTIONS))[0]).__globals__
    source = str(ck.solution(name)) + "\n"
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    exec(source, namespace)
    return ck.check(name, namespace[name])


@pytest.mark.parametrize(("job", "changes"), RIGHT)
def test_the_look_of_a_right_answer_is_its_own(job, changes):
    assert checked(job, changes)


@pytest.mark.parametrize(("job", "changes", "status", "mistake"), WRONG)
def test_a_fault_is_named(job, changes, status, mistake):
    result = checked(job, changes)
    assert (result.status, result.mistake) == (status, mistake), str(result)


def test_a_difference_that_cannot_be_seen_is_spelled_out():
    result = checked("validate", {"{verdict} move": "{verdict}\u00a0move"})
    assert 'not "King at A, 1 can<no-break space>move to B, 2"' in result.diagnosis


def test_a_wrong_position_shows_both_boards():
    result = checked("play", {"make_move(board, r1, c1, r2, c2)\n ": "board[r2][c2] = 'P'\n "})
    printed, right = (picture.diagram for picture in result._report.pictures)
    assert [*map(str, printed.marks["blame"])] == ["e2"]
    assert {*map(str, printed.pieces.keys() - right.pieces.keys())} == {"e2"}
