"""What a beginner writes about a value is true when it looks true."""

import pickle

import pytest

import chesskit as ck
from chesskit.assignments.captures import set_up
from chesskit.rules.squares import parse_square

YES, NO = ck.can_move("rook", "a1", "a8"), ck.Game().judge("Bc4")
NAMES = {
    "ck": ck,
    "yes": YES,
    "no": NO,
    "moves": ck.Game().legal_moves(),
    "squares": ck.reachable("knight", "a1"),
    "taken": ck.captures("knight d4", ["pawn c6"]),
}


@pytest.mark.parametrize(
    "claim",
    [
        "yes == True and no == False and yes != False and True != no",
        "yes == ck.can_move('rook', 'a1', 'a8') != no and len({yes, no, yes}) == 2",
        "no.reason == 'BLOCKED' and no.reason != 'OK' and no.reason in {ck.Reason.BLOCKED}",
        "ck.Game('7k/6Q1/5K2/8/8/8/8/8 b').outcome == 'checkmate'",
        "yes.start == 'a1' and yes.target == (1, 8) and yes.target != 'a1' and 'e2' in no.squares",
        "'e2e4' in moves and 'Nf3' in moves and 'e2 e4' in moves and moves[0] in moves",
        "'e2e5' not in moves and 'nonsense' not in moves and None not in moves",
        "moves[0] == 'a2a3' and moves[0] != 'a2a4' and moves[0].target == 'a3'",
        "squares == {'b3', 'c2'} == squares and squares == {(2, 3), (3, 2)}",
        "squares != {'b3'} and not squares != {'b3', 'C2'} and squares != {'what'}",
        "{'b3'} < squares and squares.issuperset(['c2']) and not squares.isdisjoint({'b3'})",
        "squares - {'b3'} == {(3, 2)} == {'c2', 'h8'} & squares",
        "taken == ['pawn c6'] and 'black pawn at c6' in taken and 'white pawn c6' not in taken",
        "taken[0].square == 'c6'",
        "[square for square in squares if square == 'b3'] == [(2, 3)] and min(squares) != 'c2'",
        "ck.invent('camel', leaps=[(1, 3)]).at('a1').square == 'a1' and min(squares) in ['b3']",
        "moves[0] in {'a2a3'} and {'a2a3': 1}[moves[0]] == 1 and 'a2a3' in set(moves)",
        "all(v in {str(v)} for v in [moves[0], taken[0], no.reason, ck.Outcome.CHECKMATE])",
        "no.reason == repr(no.reason) == 'Reason.BLOCKED'",
        "{(2, 3): 1}[min(squares)] == 1 and yes.target in {(1, 8)}",
    ],
)
def test_comparisons(claim):
    assert eval(claim, NAMES) is True


def test_values_survive_pickling():
    values = [NAMES[name] for name in ("no", "moves", "squares", "taken")]
    assert pickle.loads(pickle.dumps(values)) == values


def test_reachable_gives_a_set_of_ones_own_each_time():
    ck.reachable("knight", "a1").clear()
    assert ck.reachable("knight", "a1") == ck.reachable("knight", [1, 1]) == {"b3", "c2"}


@pytest.mark.parametrize("target", ["e5", "e6", "e8"])
def test_a_piece_straight_ahead_of_a_pawn_is_safe_because_pawns_capture_diagonally(target):
    verdict = set_up("pawn e4", [f"rook {target}"], ()).judge(parse_square(target))
    assert "captures one square diagonally" in verdict.why


@pytest.mark.parametrize("far", "pP1")
def test_a_blocked_double_step_blames_the_nearer_piece(far):
    verdict = ck.Game(f"8/8/8/8/4{far}3/4n3/4P3/K7").judge("e2e4")
    assert (verdict.reason, verdict.squares) == ("BLOCKED", ("e3",))


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        ("captures('dragon d4', ['pawn c6'])", "invented="),
        ("captures('rook d4', ['knightrider c6'])", "invented="),
        ("can_move('dragon', 'a1', 'a2')", "not its name"),
        ("reachable('dragon', 'a1')", "not its name"),
        ("draw(['dragon d4'])", r"camel\.at"),
        ("can_move('knigt', 'a1', 'a2')", r"did you mean knight\?$"),
    ],
)
def test_an_unknown_piece_may_be_an_invented_one(call, advice):
    with pytest.raises(ck.InputError, match=advice):
        eval(f"ck.{call}")


def test_draw_says_what_it_leaves_out():
    with pytest.warns(UserWarning) as notes:
        ck.draw(ck.Diagram(["rook a1", "king a1", "pawn a9"], marks={"star": ["i1"]}))
    assert str(notes[0].message) == (
        "Not drawn: the white rook at a1 (under another piece), "
        "the white pawn at a9 (off the board) and the mark at i1 (off the board)."
    )


def test_what_is_made_of_reachable_sets_understands_names_too():
    knight, rook = ck.reachable("knight", "a1"), ck.reachable("rook", "b1")
    assert knight & rook == {"b3"} == rook.intersection(knight) and "c2" in knight - rook
    assert knight.copy() == {"b3", "c2"} and repr(knight | {"a1"}) == "{a1, b3, c2}"
    assert "x" in knight | {"x"}
