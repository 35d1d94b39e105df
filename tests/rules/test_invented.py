from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import chesskit as ck
from chesskit.rules.notation import judge_text, plain_move
from chesskit.rules.paths import Move
from chesskit.rules.squares import SQUARES

CAMEL = ck.invent("Camel", leaps=[(1, 3)])
NIGHTRIDER = ck.invent("nightrider", rides=[(1, 2)], letter="S")
# It reaches a square two steps away by a slide and by a hop: two paths to one square.
HOPPER = ck.invent("hopper", leaps=[(0, 2)], rides=[(0, 1), (0, 2)])
INVENTED = [CAMEL, NIGHTRIDER, HOPPER]


def test_it_works_alone_and_in_captures():
    assert repr(ck.reachable(CAMEL, "a1")) == "{b4, d2}"
    assert str(ck.can_move(NIGHTRIDER, "a1", "d7")) == "Nightrider at A, 1 can move to D, 7"
    assert "jumps 1 by 3" in ck.can_move(CAMEL, "a1", "b3").why
    assert repr(ck.captures(NIGHTRIDER.at("a1"), ["pawn d7", "rook c5"])) == "[black rook at c5]"
    assert repr(ck.captures("camel a1", ["camel b4"], invented=[CAMEL])) == "[black camel at b4]"


def test_it_gives_check_and_pins():
    game = ck.Game("3s3k/8/8/8/1R6/8/K7/8 w", invented=INVENTED)
    verdict = game.judge("Rb5")
    assert (verdict.reason, repr(verdict.squares)) == (ck.Reason.PINNED, "(d8,)")
    game = ck.Game("7k/8/8/8/8/8/K4C2/8 w", invented=INVENTED)
    game.play("Cg5")
    assert game.in_check and "1. Cg5+" in game.pgn()


def test_one_clear_path_is_enough():
    game = ck.Game("8/8/8/8/8/8/P7/H7 w", invented=INVENTED)
    assert game.judge("a1a5") and game.judge("a1a4").reason is ck.Reason.BLOCKED


def test_no_global_state_changes():
    ck.Game(invented=INVENTED)
    with pytest.raises(ck.InputError):
        ck.can_move("camel", "a1", "b4")
    with pytest.raises(ck.InputError):
        ck.Game("8/8/8/8/8/8/8/C7")


@pytest.mark.parametrize(
    ("name", "how", "cause"),
    [
        ("camel", {}, "no way to move"),
        ("camel", {"leaps": (1, 3)}, "list of pairs"),
        ("camel", {"rides": [(0, 0)]}, "no other square"),
        ("camel", {"leaps": [(1, 3)], "letter": "N"}, "other than"),
        ("Rook", {"leaps": [(1, 3)]}, "already has a rook"),
    ],
)
def test_a_bad_invention_is_explained(name, how, cause):
    with pytest.raises(ck.InputError, match=cause):
        ck.invent(name, **how)


def test_two_pieces_may_not_share_a_letter():
    with pytest.raises(ck.InputError, match="both use the letter C"):
        ck.Game(invented=[CAMEL, ck.invent("cannon", rides=[(1, 0)])])


@st.composite
def fens(draw):
    cells = ["1"] * 64
    # Often with castling, en passant and promotion in reach, which chance alone would rarely give.
    for setup in [
        {0: "r", 4: "k", 7: "r"},
        {56: "R", 60: "K", 63: "R"},
        {27: "p", 28: "P"},
        {9: "P", 54: "p"},
    ]:
        if draw(st.booleans()):
            cells = [setup.get(at, cell) for at, cell in enumerate(cells)]
    extras = st.dictionaries(
        st.integers(0, 63), st.sampled_from("KQRBNPCSHHkqrbnpcshh"), max_size=10
    )
    for at, letter in draw(extras).items():
        cells[at] = letter
    rows = "/".join("".join(cells[at : at + 8]) for at in range(0, 64, 8))
    return f"{rows} {draw(st.sampled_from('wb'))} KQkq d6"


@pytest.mark.parametrize("rules", [ck.SIMPLE, ck.STANDARD], ids=str)
@settings(max_examples=150)
@given(fen=fens())
def test_legal_moves_are_exactly_those_that_judge_accepts(rules, fen):
    game = ck.Game(fen, rules=rules, invented=INVENTED)
    tried = [
        Move(*move)
        for move in product(game._position.board, SQUARES, ["", *"qrbnk"])
        if not move[2] or move[1].rank in (1, 8)
    ]
    assert game.legal_moves() == sorted(move for move in tried if game.judge(move))


@pytest.mark.parametrize("rules", [ck.SIMPLE, ck.STANDARD], ids=str)
@settings(max_examples=60)
@given(fen=fens(), random=st.randoms(use_true_random=False))
def test_the_quick_ways_agree_with_judge_as_a_game_goes_on(rules, fen, random):
    game = ck.Game(fen, rules=rules, invented=INVENTED)
    for _ in range(6):
        afresh = ck.Game(game.fen(), rules=rules, invented=INVENTED)
        assert (game.outcome, game.legal_moves()) == (afresh.outcome, afresh.legal_moves())
        if game.outcome:
            return
        move = random.choice(game.legal_moves())
        letter = game.grid()[8 - move.start.rank][move.start.file - 1].upper()
        ends = ["", "=Q", "n", "+"]
        for parts in product(
            ["", letter], ["", move[0]], ["", move[1]], ["", "x"], [move[2:4]], ends
        ):
            text = "".join(parts)
            if quick := plain_move(rules, game._position, text):
                assert quick == judge_text(rules, game._position, game._kinds, text)._legal_move, (
                    text
                )
        game.play(move)
