"""The playground, what is sent ahead, and that a panel loses nothing without a word."""

import base64
import io
from functools import cache
from itertools import count
from random import Random

import pytest
from ipywidgets.widgets.widget import _instances
from PIL import Image

import chesskit as ck
from chesskit.widgets.board import LiveBoard
from chesskit.widgets.panel import SQUARE_NAMES
from tests.support.learner_code import run_cell
from tests.support.panels import click, displayed, drag, marked, paste, press, upload, words

PUZZLE = "4k3/8/8/8/1b6/2N5/P7/4K1NR w K - 0 1"
PANELS = {
    "explorer": ck.explorer,
    "explorer with a rule": lambda: ck.explorer(compare=lambda a, b, c, d: a == c),
    "game": lambda: ck.game_panel(PUZZLE),
    "game with a rule": lambda: ck.game_panel(PUZZLE, compare=lambda b, t, *at: at[0] == at[2]),
    "captures": lambda: ck.capture_panel("rook d4", ["pawn d6"]),
    "stars": lambda: ck.star_panel("queen", "a1", ["c5", "h2"]),
    "file": lambda: ck.validate_panel("notebooks/data/pieces.txt"),
    "playground": lambda: ck.playground(PUZZLE),
}


def send(panel, **message):
    panel._board._handle_custom_msg(message, [])


def export(panel, label):
    return next(text for name, text, *_ in panel._board.view["exports"] if name == label)


def occupied(squares):
    return {name: content for name, content in squares.items() if content[0]}


@pytest.mark.parametrize("make", PANELS.values(), ids=PANELS)
def test_what_is_sent_ahead_is_what_a_click_then_shows(make):
    panel, random, foreseen = make(), Random(1), 0
    for _ in range(24):
        likely = sorted(panel._board.view["squares"])
        name = random.choice(random.choice([likely, SQUARE_NAMES]))
        base, entry = panel._board.ahead["base"], panel._board.ahead["squares"][name]
        click(panel, name)
        if changes := entry.get("click") or entry.get("answer"):
            view, foreseen = panel._board.view, foreseen + 1
            assert occupied(base["squares"] | changes["squares"]) == view["squares"]
            for key in ("faults", "headline", "tone", "held"):
                assert (base | changes)[key] == view[key]
            notes = [base["notes"][n] if isinstance(n, int) else n for n in changes["notes"]]
            assert all(any(real.startswith(note) for real in view["notes"]) for note in notes)
    assert foreseen >= 10


@pytest.mark.parametrize("make", PANELS.values(), ids=PANELS)
def test_closing_frees_every_widget(make):
    before = set(_instances)
    make().close()
    assert set(_instances) <= before


def test_the_picture_of_a_panel_has_a_banner():
    data = displayed(ck.explorer())
    picture = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("L")
    band = picture.crop((0, 0, picture.width, picture.height - picture.width))
    assert band.height > 80 and band.getextrema()[1] > 240 > 100 > band.getpixel((2, 2))


def test_the_playground_works_by_dropdowns_alone():
    panel = ck.playground()
    for piece, square in [("white rook", "a1"), ("white pawn", "a4"), ("black king", "h1")]:
        panel.piece.value, panel.start.value = piece, square
        press(panel, "Put on square")
    assert marked(panel, "check") == ["h1"]
    panel.start.value, panel.target.value = "a1", "a6"
    assert marked(panel, "blame") == ["a4"] and "In its way: the pawn on a4" in words(panel)
    press(panel, "Move to target")
    panel.start.value = "h1"
    press(panel, "Remove")
    panel.attacks.value = "White's"
    assert export(panel, "FEN") == "8/8/R7/8/P7/8/8/8 w - - 0 1"
    assert {"a4", "b5", "h6"} < set(marked(panel, "white_attack")) and "12 squares" in words(panel)
    press(panel, "Clear")
    press(panel, "Undo")
    assert marked(panel, "R") == ["a6"]


def test_the_playground_keeps_castling_rights_true():
    panel = ck.playground("r3k2r/8/8/8/8/8/8/R3K2R w Kq")
    send(panel, put=["Q", "d4"])
    assert " Kq " in export(panel, "FEN")
    send(panel, put=["R", "a1"])
    drag(panel, "a8", "a7")
    assert " KQ " in export(panel, "FEN")


@pytest.mark.parametrize("name", ["sea horse", "class", 'a "b" \\', "ck", "max", "3d", "\u9f8d"])
def test_an_invented_piece_comes_out_as_python_that_makes_it_again(name, monkeypatch):
    if name != "sea horse":  # what is sent ahead is the same for every name, and takes most time
        monkeypatch.setattr(LiveBoard, "send_ahead", lambda *_: None)
    before = set(_instances)
    panel = ck.playground(
        ["black king h8"], rules="simple", invented=ck.invent("s", leaps=[(0, 2)])
    )
    press(panel, "Invent a piece")
    [inventor] = panel.children
    press(inventor, "Add to the tray")
    assert "can't move yet" in words(inventor)
    inventor.name.value = name
    click(inventor, "e7", "e5", "c3", "d5", "d5", "d5")
    inventor.step.value, inventor.use.value = (1, 7), "a leap"
    assert "leaps=[(1, 3), (1, 7)], rides=[(1, 1)]" in export(inventor, "Python")
    press(inventor, "Add to the tray")
    click(panel, "a1")
    *lines, last = export(panel, "Python").splitlines()
    names = {"ck": ck}
    exec("\n".join([*lines, f"again = {last}"]), names)
    assert "max" not in names and repr(names["again"].game) == repr(panel.game)
    assert (
        names["again"].game.legal_moves() == panel.game.legal_moves()
        and "a1b8" in panel.game.legal_moves()
    )
    panel.close()
    names["again"].close()
    assert set(_instances) <= before


def test_a_name_that_will_not_do_stays_in_sight():
    panel = ck.playground()
    press(panel, "Invent a piece")
    [inventor] = panel.children
    inventor.name.value = "queen"
    click(inventor, "e6")
    assert "already has a queen" in words(inventor)
    press(inventor, "Add to the tray")
    assert "another name first" in words(inventor) and panel.invented == []


@pytest.mark.parametrize("text", ["a4", "1. a4 Kd8", '[White "Ann"] 1. e4', "k7/8/8/8/8/8/8/KR6 w"])
def test_play_from_here_opens_the_boards_position_and_keeps_the_last_game(text):
    panel = ck.playground(PUZZLE)
    press(panel, "Play from here")
    [game] = panel.children
    paste(game, text)
    last = game.game.pgn()
    for _ in range(2):
        press(game, "Back to the playground")
        press(panel, "Play from here")
        assert export(game, "FEN") == PUZZLE and "Press Previous game" in words(game)
        press(game, "Previous game")
        assert export(game, "PGN") == last


def test_new_game_has_the_pieces_of_the_playground_and_not_of_an_earlier_game():
    panel = ck.playground(PUZZLE)
    press(panel, "Play from here")
    [game] = panel.children
    press(game, "Back to the playground")
    inventor = inventor_of(panel)
    click(inventor, "e7")
    press(inventor, "Add to the tray")
    click(panel, "a1")
    press(panel, "Play from here")
    press(game, "Previous game")
    press(game, "New game")
    assert export(game, "FEN") == export(panel, "FEN")


@pytest.mark.parametrize("played", ["", "e4", "a3 a6", "a3 a6 b3"])
@pytest.mark.parametrize("start", ["1...", "Moves: 1... ", "1. ... ", "1\u2026", "{ hm } 1... "])
def test_a_game_that_black_began_is_loaded_as_a_game_of_its_own(played, start):
    panel = ck.game_panel()
    paste(panel, played)
    paste(panel, f"{start}e6 2. d3")
    assert words(panel).endswith("Moves: 1... e6 2. d3") and panel.first.value == "black"
    assert ("Press Previous game" in words(panel)) == bool(played)
    paste(panel, "1. e4 e5")
    assert words(panel).endswith("Moves: 1. e4 e5") and panel.first.value == "white"


def test_numbered_moves_are_played_only_where_their_number_says():
    panel = ck.game_panel(PUZZLE.replace("0 1", "0 23"))
    for text in ["a3 Kd8", "23. a4 Kf8", "24. a5 Kg8"]:
        paste(panel, text)
    for text in ["24. a6", "25... a6", "30. a6"]:
        paste(panel, text)
        assert "the game is at White's move 25" in words(panel)
        assert words(panel).endswith("Moves: 23. a4 Kf8 24. a5 Kg8")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ck.playground(["rook a1", "king a1"]), "no room for the white rook"),
        (lambda: ck.playground(5), "not a FEN"),
        (lambda: ck.game_panel(careless), "compare="),
        (lambda: ck.game_panel('[Site "a/b"]\n\n1. e4 e5 2. d4 *'), "game.play"),
        (lambda: ck.playground("1. e4 1/2-1/2"), "game.play"),
        (lambda: ck.playground("dragon d4"), "invented="),
        (lambda: ck.capture_panel("dragon d4"), "invented="),
        (lambda: ck.explorer("dragon"), "invented="),
        (lambda: ck.star_panel("dragon", "a1", ["b2"]), "ck.invent"),
    ],
)
def test_what_a_panel_cannot_start_from(call, words):
    with pytest.raises(ck.InputError, match=words):
        call()


def test_new_game_restarts_the_panels_own_position():
    dragon = ck.invent("dragon", leaps=[(2, 3)], letter="X")
    panel = ck.game_panel("x3k3/8/8/8/8/8/8/X3K3 b - - 0 1", invented=dragon)
    start = panel.game.fen()
    for text in ["Kd8", PUZZLE]:
        paste(panel, text)
        press(panel, "New game")
        assert panel.game.fen() == start


@pytest.mark.parametrize(("dropdown", "value"), [("rules", "simple"), ("first", "black")])
def test_a_replaced_game_is_announced_and_can_be_had_back(dropdown, value):
    panel = ck.game_panel()
    paste(panel, "1. e4 e5")
    getattr(panel, dropdown).value = value
    assert "game of 2 moves back" in words(panel)
    paste(panel, "a3" if dropdown == "rules" else "a6")
    press(panel, "Undo")
    press(panel, "Undo")
    assert "nothing to undo" in words(panel) and getattr(panel, dropdown).value == value
    press(panel, "Previous game")
    assert "1. e4 e5" in words(panel) and (panel.rules.value, panel.first.value) == (
        "standard",
        "white",
    )


def test_one_undo_too_many_keeps_black_first():
    panel = ck.game_panel(rules="Simple Chess")
    panel.first.value = "black"
    press(panel, "Undo")
    assert panel.game.turn == panel.first.value == "black"


def test_a_game_given_to_the_panel_takes_the_other_arguments():
    game = ck.Game()
    game.play("1. e3 e6")
    assert repr(ck.game_panel(game, rules=ck.SIMPLE).game) == f"<Simple Chess: {game.fen()}>"
    assert ck.game_panel(ck.Game(), first="black").game.turn == "black"
    with pytest.raises(ck.InputError, match="don't fit"):
        ck.game_panel(game, first="black")


def test_the_box_takes_what_a_panel_gives():
    one, other = ck.game_panel(PUZZLE, rules=ck.SIMPLE, first="black"), ck.game_panel()
    paste(one, "Ba5 Nd5")
    paste(other, export(one, "PGN"))
    assert repr(other.game) == repr(one.game)
    paste(other, "1... a3 { https://example.org/a/b/c } 1/2-1/2")
    assert "Black's move" in words(other) and repr(other.game) == repr(one.game)
    other = ck.game_panel()
    for _ in range(2):
        paste(other, "Moves: 1. e4 e5")
        assert words(other).endswith("Moves: 1. e4 e5") and not other._board.view["problem"]
    paste(other, "4k3/8/8/8/8/8/8/4K2R")
    assert "no castling rights" in words(other)
    paste(other, "e4 " * 400_000)
    assert "1 MB" in words(other)


def test_the_star_panel_scolds_no_click_on_its_piece_and_keeps_par_in_sight():
    panel = ck.star_panel("knight", "a1", ["b3"])
    click(panel, "a1")
    assert "NOT" not in words(panel)
    click(panel, "a2")
    assert "NOT" in words(panel) and "Par is 1 move" in words(panel)


@pytest.mark.parametrize("text", ["Kng, black, c, 5", "King, black, z, 99", "", "\0", "King, blak"])
def test_a_typo_in_a_piece_file_shows_in_the_panel(tmp_path, text):
    (tmp_path / "pieces.txt").write_text(text, encoding="utf-8")
    panel = ck.validate_panel(tmp_path / "pieces.txt")
    click(panel, "a1")
    assert any(word in words(panel) for word in ["Line 1", "pieces.txt"])
    assert "hit an error" not in words(panel)


def careless(board, color, r1, c1, r2, c2):
    """Right, but that a white pawn may go two squares and no knight may go to the edge."""
    letter, board[r1][c1] = board[r1][c1], "?"
    if letter == "P" and color == "white" and (r1 - r2, c1) == (2, c2):
        return True
    board[r1][c1] = letter
    rows = "/".join("".join(row).replace(".", "1") for row in board)
    return f"{r1} {c1} {r2} {c2}" in simple_moves(rows, color) and not (letter == "N" and c2 == 0)


@cache
def simple_moves(rows, color):
    moves = ck.Game(rows, first=color, rules=ck.SIMPLE).legal_moves()
    pairs = [(move.start, move.target) for move in moves]
    return {f"{8 - a.rank} {a.file - 1} {8 - b.rank} {b.file - 1}" for a, b in pairs}


def test_a_game_marks_where_a_learners_rule_parts_from_the_true_ones():
    panel = ck.game_panel("r7/8/8/8/8/8/4P3/1N5K", compare=careless)
    assert marked(panel, "blame") == ["b1", "e2"] and "2 of the 256 moves" in words(panel)
    click(panel, "e2", "e4")
    assert marked(panel, "extra") == ["e4"] and "says True, but the true rules say False" in words(
        panel
    )
    assert "e2 to e4" in panel._code.value and "careless" in panel._code.value
    click(panel, "b1", "a3")
    assert marked(panel, "missed") == ["a3"] and "Moves" not in words(panel)
    press(panel, "Move")
    assert "Moves: 1. Na3" in words(panel) and "agrees with the true rules on all" in words(panel)
    click(panel, "a8", "b8")
    assert "1. Na3 Rb8" in words(panel) and "a8 to b8" in panel._code.value


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        (lambda board, color, r1, c1, r2, c2: board[8], "IndexError"),
        (lambda board, color, r1, c1, r2, c2: None, "not True or False"),
        (lambda r1, c1, r2, c2: True, "board, color"),
        (True, "not a function"),
    ],
)
def test_a_rule_that_gives_no_answers_is_explained_and_the_game_goes_on(rule, said):
    panel = ck.game_panel(compare=rule)
    click(panel, "e2", "e3")
    assert said in words(panel) and "Moves: 1. e3" in words(panel)
    assert not panel._board.view["problem"]


@pytest.mark.parametrize("make", [ck.game_panel, ck.explorer])
def test_an_endless_rule_is_stopped_once_and_not_asked_again(make):
    calls = count()

    def endless(*arguments):
        next(calls)
        while arguments:
            pass

    panel = make(compare=endless)
    click(panel, "e2", "e3", "e7", "e6")
    assert next(calls) == 1 and "endless loop" in words(panel) and "cell again" in words(panel)


def test_going_back_and_forth_loses_no_game():
    panel = ck.game_panel()
    paste(panel, "1. e4 e5")
    press(panel, "New game")
    paste(panel, "d4 d5 c4")
    press(panel, "Previous game")
    assert words(panel).endswith("1. e4 e5")
    press(panel, "New game")
    press(panel, "Next game")
    assert words(panel).endswith("1. d4 d5 2. c4")
    press(panel, "Previous game")
    assert words(panel).endswith("1. e4 e5")


def test_a_loaded_game_keeps_its_players_and_its_result():
    panel = ck.game_panel()
    paste(panel, "a3")
    paste(panel, '[White "Ann"] [Black "Bob"] 1. e4 e5 0-1')
    assert "Black won" in words(panel) and "White: Ann. Black: Bob." in words(panel)
    assert "new game" not in words(panel) and "game of 1 move back" in words(panel)
    assert '[Black "Bob"]\n[Result "0-1"]' in export(panel, "PGN")
    press(panel, "New game")
    paste(panel, "Nf3 Nf6 Ng1 Ng8 " * 2)
    press(panel, "Claim draw")
    other = ck.game_panel()
    paste(other, export(panel, "PGN"))
    assert other.game.outcome is ck.Outcome.THREEFOLD_REPETITION


def test_undo_loses_no_invented_piece():
    panel = ck.playground()
    send(panel, put=["Q", "a1"])
    for square in ("e7", "e6"):
        press(panel, "Invent a piece")
        [inventor] = panel.children
        click(inventor, square)
        press(inventor, "Add to the tray")
    press(panel, "Undo")
    assert "The newer one was" in words(panel) and "leaps=[(1, 2), (1, 3)]" in words(panel)
    press(panel, "Undo")
    assert marked(panel, "Q") == [] and "leaps=[(1, 3)]" in export(panel, "Python")


def test_the_file_can_be_read_again_after_a_paste_or_an_upload():
    panel = ck.validate_panel("notebooks/data/pieces.txt")
    press(panel, "Read pasted text")
    assert "Paste some rows" in words(panel) and len(panel._board.table["rows"]) == 7
    panel.text.value = "Rook, white, a, 1"
    assert "1 piece in the pasted text" in words(panel)
    upload(panel, "u.csv", b"pawn;white;a;7")
    assert '1 piece in "u.csv"' in words(panel)
    press(panel, "Read file")
    assert "pieces.txt" in words(panel) and len(panel._board.table["rows"]) == 7


def pasted_rows(text):
    panel = ck.validate_panel()
    panel.text.value = text
    return panel


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: pasted_rows("Rook, white, d, 1\nKng, black, a, 1"), "1 row in the pasted text"),
        (lambda: pasted_rows("Rook, white, d, 1\nhello"), "Line 2: skipped"),
        (lambda: pasted_rows("Kng, black, a, 1"), "Line 1"),
        (PANELS["explorer with a rule"], "Missed"),
        (lambda: ck.explorer(compare=lambda a, b, c, d: 1 / 0), "ZeroDivisionError"),
        (PANELS["game with a rule"], "is wrong about"),
        (lambda: ck.game_panel(compare=lambda board, color, *at: 1 / 0), "ZeroDivisionError"),
    ],
)
def test_a_fault_stands_above_the_headline_which_is_then_never_green(make, fault):
    board = make()._board
    assert fault in board.view["faults"] and board.view["tone"] != "yes"
    for entry in board.ahead["squares"].values():
        foretold = board.ahead["base"] | entry.get("answer", {})
        assert foretold["faults"] and foretold["tone"] != "yes"


def test_the_white_piece_of_a_capture_is_moved_and_never_removed():
    panel = ck.capture_panel("rook d4", ["pawn e6"])
    send(panel, lift="d4")
    [foretold] = panel._board.ahead["squares"]["e1"]["answer"]["notes"]
    drag(panel, "d4", "e1")
    assert foretold == "From e1 it could capture: pawn at e6." and panel.captures == ["pawn at e6"]
    send(panel, remove="e1")
    assert "has to stay" in words(panel) and marked(panel, "R") == ["e1"]


def without_check(*edits):
    """Lesson 8's is_legal, as the lesson asks the learner to break it."""
    source = ck.solution("is_legal")
    for old in edits:
        assert old in source
        source = source.replace(old, "False")
    names = {"ck": ck, "fits_rule": ck.mine("fits_rule")}
    return ck.game_panel(compare=run_cell(source, names)["is_legal"])


def test_a_wrongly_allowed_move_can_be_played():
    panel = without_check('board[r2][c2] != "."')
    click(panel, "a1", "a2")
    assert "Press Move to play it anyway" in words(panel)
    press(panel, "Move")
    assert marked(panel, "R") == ["a2", "h1"] and panel.game.turn == "black"
    press(panel, "Undo")
    assert panel.game.fen() == ck.Game().fen()


@pytest.mark.parametrize(
    ("check", "said"),
    [
        ("not (on_board(c1 + 1, 8 - r1) and on_board(c2 + 1, 8 - r2))", "a move off the board"),
        ("not fits_rule(letter, r1, c1, r2, c2)", "is not made for what is_legal gives it"),
    ],
)
def test_a_check_that_others_count_on_is_missed(check, said):
    told = words(without_check(check))
    assert said in told and "agrees" not in told and "squares_between" not in told


def inventor_of(playground):
    press(playground, "Invent a piece")
    return playground.children[0]


@pytest.mark.parametrize(
    ("make", "wipe"),
    [
        (PANELS["captures"], "Remove all"),
        (PANELS["stars"], "Start again"),
        (PANELS["playground"], "Clear"),
        (PANELS["playground"], "Full board"),
        (lambda: inventor_of(ck.playground()), "Start again"),
    ],
)
def test_one_undo_takes_back_a_wipe_even_if_it_was_pressed_twice(make, wipe):
    panel = make()
    click(panel, "c3")
    send(panel, escape=True)
    before = panel._board.view["squares"]
    for _ in range(2):
        press(panel, wipe)
    assert panel._board.view["squares"] != before
    press(panel, "Undo")
    assert panel._board.view["squares"] == before


def test_undo_in_the_capture_panel_takes_the_dropdowns_along():
    panel = ck.capture_panel("rook d4", ["pawn d6"])
    panel.white_piece.value = "knight"
    drag(panel, "d4", "a1")
    send(panel, remove="d6")
    for _ in range(4):
        press(panel, "Undo")
    assert (panel.white_piece.value, panel.white_square.value) == ("rook", "d4")
    assert panel.captures == ["pawn at d6"] and "nothing to undo" in words(panel)


def test_adding_the_same_piece_twice_is_no_step_to_undo():
    panel = ck.playground()
    inventor = inventor_of(panel)
    click(inventor, "e7")
    for _ in range(2):
        press(inventor, "Add to the tray")
    press(panel, "Undo")
    assert "nothing to undo" in words(panel) and len(panel.invented) == 1
