from itertools import product
from random import Random

import pytest

import chesskit as ck


def oracle(grid, color, r1, c1, r2, c2):
    """The assignment's five checks, written without anything of ours."""
    if not all(0 <= index < 8 for index in (r1, c1, r2, c2)):
        return "OFF_BOARD"
    letter, down, across = grid[r1][c1], r2 - r1, c2 - c1
    if letter == ".":
        return "NO_PIECE"
    if letter.isupper() != (color == "white"):
        return "WRONG_COLOR"
    if grid[r2][c2] != ".":
        return "OCCUPIED" if down or across else "SAME_SQUARE"
    straight, diagonal, length = (
        down * across == 0,
        abs(down) == abs(across),
        max(abs(down), abs(across)),
    )
    pawn = (down, across) == (-1 if color == "white" else 1, 0)
    shapes = {"k": length == 1, "q": straight or diagonal, "r": straight, "b": diagonal, "p": pawn}
    if not shapes.get(letter.lower(), abs(down * across) == 2):
        return "WRONG_SHAPE"
    passed = [grid[r1 + n * down // length][c1 + n * across // length] for n in range(1, length)]
    return "OK" if letter in "Nn" or set(passed) <= {"."} else "BLOCKED"


@pytest.mark.parametrize("seed", range(6))
def test_random_positions_agree_with_the_oracle(seed):
    random = Random(seed)
    game = ck.Game(rules=ck.SIMPLE, first=random.choice(["white", "black"]))
    for _ in range(25 * seed):
        game.play(random.choice(game.legal_moves()))
    grid = game.grid()
    for move in [*product(range(8), repeat=4), *product([-1, 0, 8], repeat=4)]:
        assert game.judge(" ".join(map(str, move))).reason.name == oracle(grid, game.turn, *move)


def test_the_grid_has_black_on_top_and_is_a_copy():
    game = ck.Game(rules=ck.SIMPLE)
    assert game.grid()[0] == list("rnbqkbnr") and game.grid()[7] == list("RNBQKBNR")
    game.grid()[0][0] = "."
    assert game.grid()[0][0] == "r"


@pytest.mark.parametrize("typed", ["6 4 5 4", "6,4 5,4", "(6, 4) (5, 4)", "e2 e3", "E2-E3", "e3"])
def test_ways_to_type_a_move(typed):
    game = ck.Game(rules=ck.SIMPLE)
    game.play(typed)
    assert (game.grid()[6][4], game.grid()[5][4], game.turn) == (".", "P", "black")


@pytest.mark.parametrize(
    ("move", "missing"),
    [("e2e4", "two-square"), ("a1a5", "captures"), ("O-O", "castling"), ("b7b8q", "promotion")],
)
def test_the_reason_says_where_real_chess_differs(move, missing):
    game = ck.Game("7k/1P6/8/p7/8/8/4P3/R3K2R w K", rules=ck.SIMPLE)
    assert f"Simple Chess differs from real chess here: it has no {missing}" in game.judge(move).why
    assert "differs" not in game.judge("e2e5").why


def test_there_is_no_check_or_promotion():
    game = ck.Game("4r3/1P6/8/8/8/8/8/4K3 w", rules=ck.SIMPLE)
    assert not game.in_check
    game.play("b7b8")
    assert game.grid()[0][1] == "P"


def test_a_side_with_no_move_ends_the_game():
    game = ck.Game("8/8/p7/8/P7/8/8/8 w", rules=ck.SIMPLE)
    game.play("a4a5")
    assert game.outcome is ck.Outcome.NO_MOVES
    assert str(game).endswith("Black has no move left, so the game ends.")


def test_a_whole_dialogue(terminal):
    typed = "green\nblack\n6 4 5 4\n1 4 8 4\n1 4\n\n2 4\n\nhello\ng1\nf3\nmaybe\nn\n"
    status, out, err = terminal("play", typed=typed)
    turns = [
        line for line in out.splitlines() if line.startswith(("Moved", "White to", "Black to"))
    ]
    assert status == 0 and out.isascii()
    assert turns == [
        "Black to move.",
        "Moved the black pawn from e7 to e6.",
        "White to move.",
        "Moved the white knight from g1 to f3.",
        "Black to move.",
    ]
    assert "column  0 1 2 3 4 5 6 7" in out and "row 5 | . . . . . N . . | 3" in out
    for cause in [
        "not a color",
        "Black's turn",
        "Row 8 is out of range",
        "not a move",
        "not a destination",
        "yes or no",
    ]:
        assert cause in err
