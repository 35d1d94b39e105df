"""A game panel in which a learner's function plays one side, or both."""

import pytest

import chesskit as ck
from chesskit.teaching.chess_feedback import learners_player
from tests.support.learner_code import run_cell
from tests.support.panels import click, marked, paste, press, words


def first(game):
    return game.legal_moves()[0]


def moves(panel):
    return panel.game.pgn().split("\n\n")[1].removesuffix("*").strip()


def tick(panel, behind=0):
    panel._board._handle_custom_msg({"tick": panel._board.view["serial"] - behind}, [])


def test_a_reply_shows_like_any_move_and_undo_takes_back_the_pair():
    panel, headlines = ck.game_panel(black=first), []
    panel._board.observe(lambda change: headlines.append(change.new["headline"]), "view")
    click(panel, "e2", "e4")
    assert headlines[-2:] == ["first is thinking...", "White to move."]
    assert moves(panel) == "1. e4 a5" and marked(panel, "last") == ["a5", "a7"]
    assert "first played a5 in 0." in words(panel)
    press(panel, "Undo")
    assert moves(panel) == "" and "played" not in words(panel)


def test_a_program_with_white_begins_and_the_board_is_turned():
    panel = ck.game_panel(white=first)
    assert moves(panel) == "1. a3" and panel._board.view["flip"]
    press(panel, "Undo")
    assert moves(panel) == "1. a3" and "you have not moved yet" in words(panel)
    click(panel, "e7", "e5")
    press(panel, "Undo")
    assert moves(panel) == "1. a3"
    paste(panel, "1. e4 e5")
    assert moves(panel) == "1. e4 e5 2. a3"


def test_undo_after_a_persons_mate_takes_back_that_move_alone():
    panel = ck.game_panel("6k1/p4ppp/8/8/8/8/8/1R2K3 w", black=first)
    click(panel, "e1", "e2", "b1", "b8")
    assert panel.game.outcome == "checkmate"
    press(panel, "Undo")
    assert moves(panel) == "1. Ke2 a5"


@pytest.mark.parametrize("move", ["Nf6", "g8f6", "g8 f6", ("g8", "f6"), (0, 6, 2, 5), "0 6 2 5"])
def test_a_move_may_have_any_form(move):
    panel = ck.game_panel(black=lambda game: move)
    click(panel, "e2", "e4")
    assert moves(panel) == "1. e4 Nf6"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 'Bc5'", "can't jump over the pawn on e7"),
        ("return 1 / 0", "ZeroDivisionError: division by zero"),
        ("x = 1\n    return y", "in mine, at line 3: return y"),
        ("print('<b>thinking</b>')", "It printed: <b>thinking</b>"),
        ("game.legal_moves()", "It gave None"),
        ("return game.legal_moves()", "which is not a move"),
        ("return '1... e5 2. Nf3'", "which is not a move"),
        ("game.play('e5')\n    return game.legal_moves()[0]", "1 move that it did not undo"),
        ("while True:\n        game.play(game.legal_moves()[0])\n        game.undo()", "stopped"),
        ("return input()", "calls input()"),
        ("raise KeyboardInterrupt", "interrupted"),
        ("...", "Not attempted yet"),
    ],
)
def test_a_fault_is_explained_and_the_game_goes_on_once_it_is_fixed(monkeypatch, body, said):
    monkeypatch.setattr(learners_player, "LIMITS", learners_player.LIMITS._replace(seconds=0.05))
    names = run_cell(f"def mine(game):\n    {body}\n")
    panel = ck.game_panel(black=names["mine"])
    click(panel, "e2", "e4")
    assert said in words(panel) and moves(panel) == "1. e4"
    run_cell("def mine(game):\n    return 'c5'\n", names)
    press(panel, "Ask again")
    assert moves(panel) == "1. e4 c5" and said not in words(panel)


def test_a_match_goes_by_steps_or_by_the_browsers_ticks():
    panel = ck.game_panel(white=first, black=first)
    tick(panel)
    assert moves(panel) == ""
    press(panel, "Step")
    press(panel, "Play")
    tick(panel)
    tick(panel, behind=2)  # from a second view of the same board
    assert moves(panel) == "1. a3 a5 2. Ra2"
    press(panel, "Pause")
    tick(panel)
    press(panel, "Undo")
    assert moves(panel) == "1. a3 a5" and not panel._board.ticks


def test_a_match_stops_at_the_end_and_at_a_fault():
    for black, said in [(lambda game: "Qh4", "Checkmate"), (lambda game: "Qh5", "made no move")]:
        game = ck.Game()
        game.play("1. f3 e5 2. g4")
        panel = ck.game_panel(game, white=first, black=black)
        press(panel, "Play")
        assert said in words(panel) and not panel._board.ticks


def test_simple_chess_and_invented_pieces():
    camel = ck.invent("camel", leaps=[(1, 3)])
    panel = ck.game_panel("c7/8/8/8/8/8/P7/8", rules=ck.SIMPLE, invented=[camel], black=first)
    click(panel, "a2", "a3")
    assert moves(panel) == "1. a3 Cb5"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [({"black": "e2e4"}, "no parentheses"), ({"black": first, "compare": first}, "either")],
)
def test_a_wrong_call_says_what_to_write(arguments, said):
    with pytest.raises(ck.InputError, match=said):
        ck.game_panel(**arguments)
