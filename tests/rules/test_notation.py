from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import chesskit as ck
from chesskit.assignments.piece_file import parse

BUSY = "4k3/P7/8/3pP3/8/2n5/1P1B4/R3K1NR w KQ d6 0 1"


@pytest.mark.parametrize(
    ("typed", "uci"),
    [
        *[(text, "a7a8q") for text in ["a8Q", "a8=Q+", "a8q", "a7a8q", "a7-a8=Q", "a8(Q)"]],
        *[
            (text, "g1f3")
            for text in ["Nf3", "nf3", "NF3", "Ngf3", "N1f3", "Ng1-f3", "Nf3!?", "♘f3"]
        ],
        *[(text, "e5d6") for text in ["exd6", "ed6", "exd6 e.p.", "e5xd6", "E5 D6", "e5 to d6"]],
        ("bxc3", "b2c3"),
        ("Bxc3", "d2c3"),
        ("B4", "b2b4"),
        ("B2B4", "b2b4"),
        ("1. Ra2#", "a1a2"),
    ],
)
def test_what_people_type(typed, uci):
    game, right = ck.Game(BUSY), ck.Game(BUSY)
    game.play(typed)
    right.play(next(move for move in right.legal_moves() if str(move) == uci))
    assert game.fen() == right.fen()


@pytest.mark.parametrize("typed", ["O-O-O", "0-0-0", "o-o-o+", "O\u2013O\u2013O", "e8c8"])
def test_ways_to_castle(typed):
    game = ck.Game("r3k3/8/8/8/8/8/8/4K3 b q")
    game.play(typed)
    assert game.fen() == "2kr4/8/8/8/8/8/8/4K3 w - - 1 2"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("8/8/8/8/8/8/8/R7", "8/8/8/8/8/8/8/R7 w - - 0 1"),
        ("  8/8/8/8/8/8/8 / R7   B  -  - 3 0 ", "8/8/8/8/8/8/8/R7 b - - 3 1"),
        ("4k2r/8/8/8/8/8/8/R2K4 w KQkq", "4k2r/8/8/8/8/8/8/R2K4 w k - 0 1"),
        ('[FEN "8/8/8/8/8/8/8/R7 w \u2013 - 0 1"]', "8/8/8/8/8/8/8/R7 w - - 0 1"),
        ("8/8/8/3pP3/8/8/8/8 w - d6", "8/8/8/3pP3/8/8/8/8 w - d6 0 1"),
        ("8/8/8/3p4/8/8/8/R7 w - d6", "8/8/8/3p4/8/8/8/R7 w - - 0 1"),
        ("8/8/8/4P3/8/8/8/8 w - d6", "8/8/8/4P3/8/8/8/8 w - - 0 1"),
        ("4r3/8/8/3pP3/8/8/8/4K3 w - d6", "4r3/8/8/3pP3/8/8/8/4K3 w - - 0 1"),
    ],
)
def test_fen_in_and_out(typed, written):
    assert ck.Game(fen=typed).fen() == written


@pytest.mark.parametrize(
    ("fen", "field"),
    [
        ("8/8/8", "piece placement.*3 ranks"),
        ("8/8/8/8/8/8/8/7", "piece placement.*rank 1.*7 squares"),
        ("8/8/8/8/8/8/8/X7", 'piece placement.*"X"'),
        ("8/8/8/8/8/8/8/8 x", "side to move"),
        ("8/8/8/8/8/8/8/8 w XY", "castling"),
        ("8/8/8/8/8/8/8/8 w - e5", "en passant"),
        ("8/8/8/8/8/8/8/8 w - - -1", "halfmove clock"),
        ("8/8/8/8/8/8/8/8 w - - 0 x", "move number"),
        ("8/8/8/8/8/8/8/8 w - - 0 1 2", "at most 6 fields"),
    ],
)
def test_a_malformed_fen_names_the_field(fen, field):
    with pytest.raises(ck.InputError, match=field):
        ck.Game(fen)


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3",
        "1.e4 e5\n2.Nf3 *",
        "1. e2 e4,e5 2) g1 f3",
        "1. e4 e5 2 Nf3",
        "1. e4 1... e5 2. Nf3!",
    ],
)
def test_a_pasted_move_list(text):
    game = ck.Game()
    game.play(text)
    assert game.pgn().endswith("\n\n1. e4 e5 2. Nf3 *\n\n")


@pytest.mark.parametrize("bad", ["Ke6", "what"])
def test_a_failing_list_says_where_and_changes_nothing(bad):
    game = ck.Game()
    with pytest.raises(ck.InputError, match=f'Black\'s move 2, "{bad}"'):
        game.play_all(f"1. e4 e5 2. Nf3 {bad}")
    assert game.fen() == ck.Game().fen()
    with pytest.raises(ck.InputError, match="nothing to undo"):
        game.undo()


def test_a_small_b_is_the_pawn_but_the_bishop_is_suggested():
    assert ck.Game(BUSY).judge("bg5").why.endswith("type a capital: Bg5.")


FRAGMENTS = [
    *'abhzKQNPOx018 9-=/,;."#\n\t²٣ßİ\ud800\x00',
    "8/8/8/8/8/8/8/",
    "pawn",
    "white",
    "piece,color,x,y\n",
]
READERS = [
    lambda text: ck.can_move(text, "a1", "a2"),
    lambda text: ck.can_move("king", text, "a2"),
    lambda text: ck.can_move("king", "a1", "a2", text),
    lambda text: ck.captures(text, [text]),
    lambda text: ck.Game(text).fen(),
    lambda text: ck.Game(BUSY).judge(text),
    lambda text: ck.Game(BUSY, rules=ck.SIMPLE).judge(text),
    lambda text: ck.Game(BUSY).play_all(text),
    lambda text: ck.invent(text, leaps=[(1, 3)], letter=text[:1] or None),
    lambda text: ck.read_pieces(f"no such folder/{text}"),
    lambda text: parse(text.encode(errors="surrogatepass"), "file").pieces,
]


@settings(max_examples=800)
@given(st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_any_text_gives_a_value_or_an_input_error(text):
    for read in READERS:
        with suppress(ck.InputError):
            assert repr(read(text))
