from unittest.mock import Mock

import ipywidgets as widgets
import pytest

import chesskit as ck
from tests.support.panels import click, controls, marked, press, words

LOCK = "Lock in my answer"


def in_center(x, y):
    return 4 <= x <= 5 and 4 <= y <= 5


def right_of(x1, y1, x2, y2):
    return y1 == y2 and x2 > x1


def first_letter(text):
    return text[0]


def emptied(items):
    return items.pop()


def endless():
    while True:
        pass


def choose(panel, label):
    next(c for c in controls(panel) if isinstance(c, widgets.RadioButtons)).value = label
    press(panel, LOCK)


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (["knight a1"], "b3 c2"),
        (["black pawn e7"], "e5 e6"),
        (["pawn e8"], ""),
        ([ck.invent("camel", leaps=[(1, 3)]).at("a1")], "b4 d2"),
        (["queen d1", "pawn d5", "rook d8", "knight f3", "bishop h5"], "d5 f3"),
        ([ck.Game("k7/4q3/8/8/8/8/4R3/4K3 w"), "e2"], "e3 e4 e5 e6 e7"),
        ([ck.Game("8/P7/8/8/8/8/8/K6k w"), "a7"], "a8"),
        ([in_center], "d4 d5 e4 e5"),
        ([right_of, 6, 2], "g2 h2"),
    ],
)
def test_the_right_squares_are_found_right(arguments, answer):
    panel = ck.predict(*arguments)
    assert marked(panel, "reachable") == []
    click(panel, *answer.split())
    press(panel, LOCK)
    assert "Exactly right!" in words(panel) and marked(panel, "reachable") == answer.split()


def test_a_wrong_guess_is_marked_and_each_square_says_why():
    panel = ck.predict("knight a1")
    click(panel, "b3", "b2", "h8", "h8")
    press(panel, LOCK)
    marks = [marked(panel, mark) for mark in ("reachable", "missed", "extra")]
    assert marks == [["b3"], ["c2"], ["b2"]] and "Not quite" in words(panel)
    assert ck.can_move("knight", "a1", "b2").why in words(panel)
    click(panel, "c2")
    assert ck.can_move("knight", "a1", "c2").why in words(panel)
    assert marked(panel, "missed") == ["c2"]  # the answer can't be changed afterward


def test_nothing_is_worked_out_before_the_learner_commits(monkeypatch):
    calls = Mock()

    def spy(*arguments):
        calls()

    squares, choice = ck.predict(spy), ck.predict(spy, 1, choices=[None])
    monkeypatch.setattr("chesskit.teaching.chess_feedback.predict.judge_alone", spy)
    click(squares, "a1")
    click(ck.predict("knight a1"), "b3")
    press(choice, LOCK)
    assert not calls.called and "Pick one" in words(choice)
    choose(choice, "None")
    assert calls.called and "Right! spy(1) gives None." in words(choice)


@pytest.mark.parametrize(
    ("call", "choices", "right", "wrong", "sentence"),
    [
        ([first_letter, "e2"], ["e", "2"], '"e"', '"2"', 'first_letter("e2") gives "e".'),
        ([first_letter, "e2"], ["2"], "something else", "an error", 'gives "e"'),
        ([first_letter, ""], [""], "an error", "something else", "raised IndexError"),
        ([first_letter, [1]], [True, 1], "1", "True", "gives 1."),
        ([emptied, [1, 2]], [1, 2], "2", "1", "emptied([1, 2]) gives 2."),
        ([endless], [None], "an error", "None", "looks like an endless loop"),
    ],
)
def test_a_choice_is_judged_by_running_the_code(call, choices, right, wrong, sentence):
    for label, verdict in [(right, "Right!"), (wrong, "Not quite.")]:
        panel = ck.predict(*call, choices=choices)
        assert panel._code.outputs == ()
        choose(panel, label)
        assert verdict in words(panel) and sentence in words(panel)
        assert call[0].__name__ in panel._code.outputs[0]["data"]["text/html"]


def test_a_game_that_goes_on_does_not_change_the_question():
    game = ck.Game()
    panel = ck.predict(game, "g1")
    game.play("1. e4 e5")
    press(panel, LOCK)
    assert marked(panel, "missed") == ["f3", "h3"]


def test_only_the_black_pieces_can_be_picked_as_captures():
    panel = ck.predict("rook a1", "pawn a4")
    click(panel, "a2")
    assert "pick one of the black pieces" in words(panel) and marked(panel, "reachable") == []


@pytest.mark.parametrize(
    ("arguments", "options", "cure"),
    [
        ([5], {}, "a function without its parentheses"),
        (["knight z9"], {}, "z9"),
        ([ck.Game()], {}, "square of one piece"),
        ([ck.Game(), "e4"], {}, "no piece on e4"),
        ([first_letter, "e2"], {}, "add choices"),
        ([first_letter], {"choices": [1]}, "one for each of its parameters"),
        (["e", "e2"], {"choices": [1]}, "without its parentheses"),
        ([first_letter, "e2"], {"choices": "e"}, "not a list"),
    ],
)
def test_a_bad_question_says_how_to_ask(arguments, options, cure):
    with pytest.raises(ck.InputError, match=cure):
        ck.predict(*arguments, **options)
