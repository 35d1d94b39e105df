"""The lessons' three whole programs."""

import pytest

import chesskit as ck
from tests.support import PROGRAMS

SOURCE = (PROGRAMS / "lessons.py").read_text(encoding="utf-8")
ROW, TURN = 'print(number, " ".join(board[number]))', 'print(f"It is {game.turn}\'s turn.")'
LOOP, VERDICT, PLAY = "for piece in pieces:", 'print(f"{line}")', "game.play(move)"
FIRST, BLACK = 'input("Who starts, white or black? ")', 'input("Black piece, or done: ")'


def row(label):
    return {ROW: f'print(f"{label}" + " ".join(board[number]))'}


RIGHT = [
    ("play", row("{number}. ")),
    ("play", row("{number}) ")),
    ("play", row("Row {number}: ")),
    ("play", row("\\x1b[1;31m{number}\\x1b[0m ")),
    ("play", {ROW: 'print(number, *board[number], "", sep=" \u2502 "); print("\u2500" * 30)'}),
    ("play", {ROW: 'print(str(number) + "".join(board[number]))'}),
    ("play", {ROW: "print(board[number])", TURN: "", '"Your move: "': "game.turn.upper()"}),
    ("play", {"            return\n": '            return input("Press Enter to finish")\n'}),
    ("play", {PLAY: f'print(f"End of {{game.turn}}\'s turn."); {PLAY}'}),
    ("play", {'input("Your move: ")': "input()"}),
    ("validate", {LOOP: f'print("Looking at which pieces can move to", target)\n    {LOOP}'}),
    ("validate", {VERDICT: f'print(piece, "can move to it?"); {VERDICT}'}),
    ("validate", {"{line}": "\\x1b[32m{line}\\x1b[0m"}),
    ("validate", {VERDICT: f'{VERDICT}\n    input("Press Enter to finish")'}),
    ("validate", {'input("Target square: ")': '__import__("sys").stdin.readline()'}),
    ("capture", {'print("No captures")': 'print("Nothing to take.")\n    input("Press Enter")'}),
    ("capture", {BLACK: "input()", "print(piece)": 'print(" - You can take the", piece)'}),
]
WRONG = [
    ("play", {"len(words) != 4": "len(words) < 4"}, "value_error"),
    ("play", {"It is {game.turn}'s": "It is white's"}, "wrong_turn"),
    ("play", {TURN: 'print("white\'s turn")', '"Your move: "': "game.turn"}, "wrong_turn"),
    ("play", {TURN: ""}, "turn_not_named"),
    ("play", {FIRST: '"white"'}, "no_first_question"),
    ("play", {"ck.SIMPLE": "ck.STANDARD"}, "pawn_rule"),
    ("play", {PLAY: ""}, "move_not_played"),
    ("play", {'print("That move is not allowed.")': ""}, "says_nothing"),
    ("play", {"range(8)": "range(7)"}, "no_board"),
    ("play", {"board[number]": "board[7 - number]"}, "wrong_board"),
    ("play", {'== "n"': '== "no"'}, "asks_too_often"),
    ("validate", {VERDICT: f'{VERDICT}; target = input("Target square: ")'}, "asks_too_often"),
    ("validate", {"{line}": "{line.lower()}"}, "wording"),
    ("validate", {"piece.square,": '"c5",'}, "wording"),
    ("validate", {VERDICT: ""}, "prints_nothing"),
    (
        "play",
        {"ck.SIMPLE": "ck.STANDARD", PLAY: f'print("Illegal."); {PLAY}'},
        "plays_refused_move",
    ),
    ("validate", {VERDICT: 'print("{name} at {start} can move to {target}")'}, "braces_printed"),
    ("validate", {LOOP: "for piece in pieces[:1]:"}, "no_verdict"),
    ("validate", {"piece.color)": '"white")'}, "pawn_rule"),
    ("capture", {"len(found) == 0": "True"}, "none_and_some"),
    ("capture", {"len(found) == 0": "False"}, "no_result"),
    ("capture", {"len(black) < 16": "True"}, "asks_too_often"),
    ("capture", {"text = input": "if len(black) == 15: break\n        text = input"}, "ends_early"),
    ("capture", {'print("Added.")': ""}, "says_nothing"),
    ("capture", {"in found:": "in found[:1]:"}, "misses_capture"),
    ("capture", {"in found:": "in pieces:"}, "extra_capture"),
]


def checked(job, changes):
    source, namespace = SOURCE, {}
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    exec(source, namespace)
    return ck.check(f"{job}_program", namespace[f"{job}_program"])


@pytest.mark.parametrize(("job", "changes"), RIGHT)
def test_the_look_of_a_right_answer_is_its_own(job, changes):
    assert checked(job, changes)


@pytest.mark.parametrize(("job", "changes", "mistake"), WRONG)
def test_a_fault_is_named(job, changes, mistake):
    result = checked(job, changes)
    assert result.mistake == mistake, str(result)
    assert result.status == ("error" if mistake == "value_error" else "wrong")


def test_a_difference_that_cannot_be_seen_is_spelled_out():
    result = checked("validate", {"{line}": "{line.replace('n m', 'n\u00a0m')}"})
    assert 'not "King at A, 1 can<no-break space>move to B, 2"' in result.diagnosis


def test_a_wrong_position_shows_both_boards():
    result = checked("play", {"game.grid()": "game.grid(); board[6][4] = 'P'"})
    printed, right = (picture.drawing for picture in result._report.pictures)
    assert [*map(str, printed.marks["blame"])] == ["e2"]
    assert [*map(str, printed.pieces.keys() - right.pieces.keys())] == ["e2"]
