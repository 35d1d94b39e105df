"""Games and positions as sites and people write them, and positions that no game reaches."""

import pytest

import chesskit as ck
from chesskit.rules import game as game_module
from chesskit.rules.game import view_of

BOARD = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
ENDING = "4k3/P7/8/8/8/8/8/4K2R w K - 0 1"
TAGS = '[Event "A \\"club\\" night (1) {x}; y"]\n[Site "https://example.org/a"]\n\n'


def played(text, fen=None):
    game = ck.Game(fen)
    game.play(text)
    return game


@pytest.mark.parametrize(
    "text",
    [
        f"{TAGS}1. e4 {{ [%clk 0:03:00] [%eval 0.2] }} 1... e5 {{a (b; c}} 2. Nf3 1-0\n\n",
        f"\ufeff{TAGS}1.e4 e5 2.Nf3 \u00bd-\u00bd".replace("\n", "\r\n"),
        f"{TAGS}1. e4 e5 2. Nf3 *".replace("\n", " "),
        f"{TAGS}1. e4 ; d4 is as good\ne5\n% a private line\n2. Nf3",
        '[Variant "From Position"] e4 e5 Nf3',
        "1. e4 (1. d4 d5 (1... Nf6 {)} 2. c4) 2. c4) 1... e5(1... c5)2. Nf3",
        "1. e4!? $1 e5$14 +/- 2. Nf3\u00b1 = N",
        "{An opening} 1. e4 ; best by test\n1\u2026 e5 2. Nf3",
        "1. e4; e5; 2. Nf3",
        "Moves: 1. e4 e5 2. Nf3",
    ],
)
def test_the_main_line_is_played(text):
    assert view_of(played(text)).moves == ("e4", "e5", "Nf3")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. e4 {oops e5", "never closes"),
        ("1. e4 (1. d4 e5", "never closes"),
        (f"{TAGS}1. e4 * {TAGS}1. d4", "one game at a time"),
        ("1. e4 e5 1-0 1. d4", "one game at a time"),
        ('[Variant "Chess960"] 1. e4', "other rules"),
        ("1. e4 -- 2. d4", "is not a move"),
        (f'[FEN "{ENDING}"] 1. O-O Ke6', "Black's move 1"),
        ('[FEN "8/8"] 1. e4', "piece placement"),
        pytest.param("1. e4 " + " " * 2**20, "1 MB", id="a long list"),
        pytest.param("e" * 2**21, "1 MB", id="a long word"),
    ],
)
def test_a_refused_game_changes_nothing(text, cause):
    game = ck.Game()
    with pytest.raises(ck.InputError, match=cause):
        game.play(text)
    assert game.pgn() == ck.Game().pgn()


def test_our_own_pgn_comes_back_with_its_fen_tag():
    game = played("1. a8(Q)+ Ke7 2. 0-0", ENDING)
    assert played(game.pgn()).pgn() == game.pgn() and game.pgn().endswith("*\n\n")
    with pytest.raises(ck.InputError, match="under way"):
        played("e4").play(game.pgn())


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        (f'{BOARD} w KQkq - bm e4; id "a_b; c";', "0 1"),
        (f"{BOARD} w KQkq - hmvc 3; fmvn 9;", "3 9"),
        (f"{BOARD} w KQkq - 2 5 ;D1 20 ;D2 400", "2 5"),
        (f"{BOARD}_w_KQkq_-_0_1", "0 1"),
        (f"https://example.org/analysis/{BOARD}_w_KQkq_-_0_7?color=white", "0 7"),
        (f"https://example.org/a?fen={BOARD.replace('/', '%2F')}+w%20KQkq+-+0+1&flip=1", "0 1"),
    ],
)
def test_forms_of_a_fen(text, counts):
    assert ck.Game(text).fen() == f"{BOARD} w KQkq - {counts}"


def test_a_fen_without_castling_rights_says_so():
    game = ck.Game("4k3/8/8/8/8/8/8/4K2R")
    assert "no castling rights" in str(game) and "no castling rights" in game.judge("O-O").why
    assert "castling" not in str(ck.Game(f"{BOARD} w -")) + str(ck.Game(BOARD, rules="simple"))


@pytest.mark.parametrize(("turn", "first"), [("w", None), ("b", "white")])
def test_a_king_is_never_captured(turn, first):
    game = ck.Game(f"4k3/8/8/8/8/8/4R3/4K3 {turn}", first=first)
    assert "never captured" in game.judge("e2e8").why and "e2e8" not in game.legal_moves()
    assert "black king on e8 is in check from the rook on e2" in str(game)
    assert ck.perft(game.fen(), 1) == len(game.legal_moves())


def test_a_game_that_starts_at_checkmate_says_why():
    dragon = ck.invent("dragon", leaps=[(1, 7)], letter="X")
    game = ck.Game(BOARD.replace("q", "x").replace("Q", "X"), invented=dragon)
    assert "king on e1 is in check from the dragon on d8" in str(game)


def test_no_draw_can_be_claimed_after_the_end():
    game = played("1. " + "Nf3 Nf6 Ng1 Ng8 " * 2)
    game.claim_draw()
    assert not game.can_claim_draw
    game.undo()
    assert game.can_claim_draw


@pytest.mark.parametrize("rules", [ck.SIMPLE, ck.STANDARD], ids=str)
def test_a_move_costs_the_same_however_long_the_game_is(monkeypatch, rules):
    compared = []
    monkeypatch.setattr(game_module, "is_repeated", lambda *pair: compared.append(pair) or False)
    game = ck.Game(rules=rules)
    for pawn in "abcd":
        game.play_all("Nf3 Nf6 Ng1 Ng8 " * 25 + f"{pawn}3 {pawn}6")
    assert len(compared) <= (400 * 25 if rules is ck.STANDARD else 0)


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        *[(text, "1-0") for text in ["1:0", "1 : 0", "1 - 0", "1\u20130"]],
        ("0:1", "0-1"),
        *[(text, "1/2-1/2") for text in ["\u00bd:\u00bd", "1/2:1/2", "0.5-0.5", "0,5:0,5"]],
    ],
)
def test_a_result_holds_only_where_the_record_ends(typed, result):
    game = played(f"1. e4 {typed}")
    assert game.pgn().endswith(f"1. e4 {result}\n\n") and "The record ends here" in str(game)
    game.play("e5")
    assert game.pgn().endswith("1. e4 e5 *\n\n")


@pytest.mark.parametrize("move", ["Dd4", "DD4", "Cc3", "Ff4", "Dxe5", "Fxe5", "Sf3", "Tad1"])
def test_another_languages_piece_is_no_pawn(move):
    game = ck.Game("4k3/8/8/4p3/3P1P2/8/2PP1P2/4K3 w" if "x" in move else None)
    with pytest.raises(ck.InputError, match=f"{move[0]} is no piece's letter"):
        game.play(move)


@pytest.mark.parametrize("move", ["Exd5", "EXD5", "E5", "E4D5"])
def test_a_pawns_move_may_start_with_a_capital(move):
    assert played("1. e4 d5").judge(move)
