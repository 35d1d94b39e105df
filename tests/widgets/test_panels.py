import gc
import sys

import ipywidgets as widgets
import pytest
from matplotlib.figure import Figure

import chesskit as ck
from chesskit.widgets.panel import SQUARE_NAMES
from tests.support.panels import click, displayed, drag, marked, paste, press, upload, words


def test_every_dropdown_updates_the_explorer():
    panel = ck.explorer()
    for dropdown in (panel.start, panel.target, panel.color, panel.piece):
        assert isinstance(dropdown, widgets.Dropdown)
        for value in dropdown.options:
            dropdown.value = value
            choice = panel.piece.value, panel.start.value
            verdict = ck.can_move(*choice, panel.target.value, panel.color.value)
            squares = sorted(map(str, ck.reachable(*choice, panel.color.value)))
            assert panel.verdict == verdict and f"{verdict}\n{verdict.why}" in words(panel)
            assert marked(panel, "reachable") == squares and ", ".join(squares) in words(panel)
            assert marked(panel, "allowed" if verdict else "refused") == [panel.target.value]


def test_clicks_set_start_and_target_in_one_panel_only():
    panel, other = ck.explorer(), ck.explorer()
    click(panel, "e3", "d1")
    assert "where the queen should start" in words(panel)
    click(panel, "c3")
    assert (panel.start.value, panel.target.value) == ("c3", "e3")
    drag(panel, "c3", "a1")
    assert marked(panel, "Q") == ["a1"] and str(other.verdict) == "Queen at D, 1 can move to H, 5"


def test_a_callbacks_error_shows_in_the_panel(monkeypatch):
    panel = ck.explorer()
    with monkeypatch.context() as patch:
        patch.setattr("chesskit.widgets.explorer.reachable", lambda *_: 1 / 0)
        panel.target.value = "a1"
    assert "ZeroDivisionError" in words(panel)
    panel.target.value = "a2"
    assert "ZeroDivisionError" not in words(panel)


def test_the_explorer_takes_an_invented_piece():
    camel = ck.invent("camel", leaps=[(1, 3)])
    panel = ck.explorer(start="a1", invented=[camel])
    panel.piece.value = "camel"
    assert marked(panel, "reachable") == ["b4", "d2"] and "C" in panel._board.tiles


def test_the_explorer_compares_a_learners_rule():
    panel = ck.explorer("king", "a1", "a2", compare=lambda x1, y1, x2, y2: x2 == 1 and y2 < 4)
    assert (marked(panel, "extra"), marked(panel, "missed")) == (["a1", "a3"], ["b1", "b2"])
    assert "For a2, your function says True" in words(panel)
    assert "ZeroDivisionError" in words(ck.explorer(compare=lambda a, b, c, d: 1 / 0))
    assert "not a function" in words(ck.explorer(compare=True))


def test_a_panel_has_a_picture_and_a_stable_text():
    data = displayed(ck.explorer())
    assert data["text/plain"] == "<chesskit panel: Queen at D, 1 can move to H, 5>"
    assert (
        data["image/png"].startswith("iVBOR") and "application/vnd.jupyter.widget-view+json" in data
    )


def test_the_validate_panel_reads_a_path_an_upload_or_pasted_text(tmp_path):
    (tmp_path / "long.txt").write_text(
        "Rook, white, a, 1\n" * 24 + "King, black, c, 3\nNight, w, a, 1"
    )
    panel = ck.validate_panel(tmp_path / "long.txt")
    assert "1 of 25 pieces" in words(panel) and "Line 26" in words(panel)
    panel._board._handle_custom_msg({"row": 25}, [])
    assert len(panel._board.table["rows"]) == 5 and marked(panel, "k") == ["c3"]
    panel.target.value = "a8"
    assert panel._board.table["rows"][0][2] == "Rook at A, 1 can move to A, 8"
    upload(panel, "u.csv", "pawn;white;a;7".encode("utf-16"))
    assert "Pawn at A, 7 can move to A, 8" in words(panel)
    panel.text.value = "Queen, black, h, 1"
    panel.path.value = "missing.txt"
    click(panel, "h2")
    assert "no file called" in words(panel) and "Queen" not in words(panel)
    assert panel._board.table["rows"] == []
    press(panel, "Read pasted text")
    assert "Queen at H, 1 can move" in words(panel) and "kernel restarts" in words(panel)


def test_the_capture_panel():
    panel = ck.capture_panel("rook d4")
    click(panel, "d6", "d8")
    assert marked(panel, "reachable") == marked(panel, "blame") == ["d6"]
    assert "The pawn at d8 is safe. The rook can't jump over the pawn on d6" in words(panel)
    panel.white_square.value = "d6"
    assert "d6 is taken" in words(panel) and panel.white_square.value == "d4"
    panel.black_square.value = "d4"
    press(panel, "Add black piece")
    assert marked(panel, "blame") == ["d4"]
    click(panel, "d6")
    press(panel, "Remove")
    assert repr(panel.captures) == "[black pawn at d8]"
    drag(panel, "d8", "d4")
    assert marked(panel, "p") == ["d8"]
    click(panel, *SQUARE_NAMES[:16])
    assert "at most 16" in words(panel) and len(marked(panel, "p")) == 16


def test_the_game_panel_plays_simple_chess():
    panel = ck.game_panel(rules=ck.SIMPLE)
    panel.first.value = "black"
    click(panel, "e2")
    assert "it is Black's turn" in words(panel) and marked(panel, "blame") == ["e2"]
    click(panel, "e7", "e5")
    assert "Simple Chess differs" in words(panel) and marked(panel, "reachable") == ["e6"]
    click(panel, "e6")
    panel.start.value, panel.target.value = "g1", "f3"
    press(panel, "Move")
    assert "Moves: 1... e6 2. Nf3" in words(panel)
    press(panel, "Flip")
    press(panel, "New game")
    assert "Moves" not in words(panel) and panel._board.view["flip"]
    press(panel, "Undo")
    press(panel, "Undo")
    assert words(panel).endswith("Moves: 1... e6")


def test_the_game_panel_plays_real_chess():
    panel = ck.game_panel()
    paste(panel, "1. e4 e5 2. Ke3")
    assert "White's move 2" in words(panel) and panel.game.fen() == ck.Game().fen()
    for text in ["1. Nf3", "1... Nf6", "f3 g1 Ng8"]:
        paste(panel, text)
    assert "Moves: 1. Nf3 Nf6 2. Ng1 Ng8" in words(panel)
    click(panel, "e1", "h1")
    assert "To castle, move the king two squares" in words(panel)
    paste(panel, "Nf3 Nf6 Ng1 Ng8 " * 2)
    press(panel, "Claim draw")
    assert "Draw by claim" in words(panel)
    paste(panel, "4k3/P7/8/8/1b6/2N5/8/4K3 w")
    drag(panel, "c3", "d5")
    assert "pinned" in words(panel) and marked(panel, "blame") == ["b4"]
    click(panel, "a7", "a8")
    assert "Choose what the pawn becomes" in words(panel)
    press(panel, "Rook")
    assert "in check" in words(panel) and marked(panel, "R") == ["a8"]
    panel.rules.value = "simple"
    assert repr(panel.game).startswith("<Simple Chess: 4k3/P7/")


def test_the_star_panel():
    panel = ck.star_panel("knight", "a1", ["c5", "b3"])
    click(panel, "b3", "b4")
    assert "can NOT" in words(panel) and marked(panel, "star") == ["c5"]
    click(panel, "c5")
    assert "All stars in 2 moves. That is par!" in words(panel)
    press(panel, "Start again")
    assert marked(panel, "star") == ["b3", "c5"]
    with pytest.raises(ck.InputError, match="can never collect"):
        ck.star_panel("bishop", "a1", ["a2"])


def test_many_changes_leave_nothing_behind():
    def census():
        gc.collect()
        count = sum(isinstance(thing, widgets.Widget | Figure) for thing in gc.get_objects())
        return count, sys.getallocatedblocks()

    def click_around():
        for panel in panels:
            click(panel, *SQUARE_NAMES[:20])

    makers = [ck.explorer, ck.game_panel, ck.capture_panel, ck.validate_panel, ck.playground]
    panels = [make() for make in makers]
    click_around()  # fills the tables of paths
    count, blocks = census()
    click_around()
    count_after, blocks_after = census()
    assert all(panel._board.view["serial"] > 40 for panel in panels)
    assert count_after == count and blocks_after - blocks < 10_000
