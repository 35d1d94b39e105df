import copy
import io
import pickle
from random import Random

import chess
import chess.pgn
import pytest

import chesskit as ck
from chesskit.drawing.diagram import diagram_of
from chesskit.rules.game import view_of

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
PERFT = [
    (chess.STARTING_FEN, 4, 197_281),
    (KIWIPETE, 3, 97_862),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, 43_238),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 3, 9_467),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
]
ENDINGS = {None: None, "SEVENTYFIVE_MOVES": "SEVENTY_FIVE_MOVES"}


@pytest.mark.parametrize(("fen", "depth", "count"), PERFT)
def test_the_well_known_perft_counts(fen, depth, count):
    assert ck.perft(fen, depth) == count


@pytest.mark.parametrize("seed", range(20))
def test_random_games_agree_with_python_chess(seed):
    random, fen = Random(seed), PERFT[seed % 5][0]
    game, board = ck.Game(fen), chess.Board(fen)
    while not board.is_game_over():
        assert game.outcome is None
        assert sorted(map(str, game.legal_moves())) == sorted(map(str, board.legal_moves))
        assert game.in_check == board.is_check()
        assert game.can_claim_draw == (board.is_repetition(3) or board.halfmove_clock >= 100)
        move = random.choice(list(board.legal_moves))
        san = board.san_and_push(move)
        game.play(random.choice([san, move.uci()]))
        assert (game.fen(), view_of(game).moves[-1]) == (board.fen(), san)
    ending = board.outcome().termination.name
    assert game.outcome.name == ENDINGS.get(ending, ending)
    read = chess.pgn.read_game(io.StringIO(game.pgn()))
    assert (list(read.mainline_moves()), read.errors) == (board.move_stack, [])
    assert (read.board().fen(), read.headers["Result"]) == (fen, board.result())


QUESTIONS = [
    (lambda game: game.legal_moves(), lambda board: [] if board.outcome() else moves_of(board)),
    (lambda game: game.outcome is None, lambda board: board.outcome() is None),
    (lambda game: game.fen(), lambda board: board.fen()),
    (lambda game: game.in_check, lambda board: board.is_check()),
    (
        lambda game: game.can_claim_draw,
        lambda board: (
            (board.is_repetition(3) or board.halfmove_clock >= 100) and not board.outcome()
        ),
    ),
]


def moves_of(board):
    return sorted(move.uci() for move in board.legal_moves)


@pytest.mark.parametrize("seed", range(12))
def test_answers_do_not_depend_on_what_was_asked_before(seed):
    """A game works things out only when asked. Moves often go back, so that positions repeat."""
    random, fen = Random(seed), PERFT[seed % 5][0]
    game, board, endings = ck.Game(fen), chess.Board(fen), set()
    for _ in range(600):
        for ours, theirs in random.sample(QUESTIONS, random.randrange(3)):
            assert ours(game) == theirs(board)
        if board.outcome():
            endings.add(board.outcome().termination.name)
            for move in moves_of(board)[:1]:
                with pytest.raises(ck.IllegalMove, match="game is over"):
                    game.play(move)
        if board.outcome() or (board.move_stack and random.random() < 0.1):
            game, _ = copy.copy(game), board.pop()
            game.undo()
            continue
        legal = moves_of(board)
        back = [m.uci()[2:4] + m.uci()[:2] for m in board.move_stack[-2:-1]]
        text = back[0] if {*back} & {*legal} and random.random() < 0.97 else random.choice(legal)
        san = board.san_and_push(chess.Move.from_uci(text))
        listed = random.random() < 0.5 and game.legal_moves()[legal.index(text)]
        game.play(listed or random.choice([text, san]))
    assert "FIVEFOLD_REPETITION" in endings


REFUSALS = [
    (chess.STARTING_FEN, "e2e9", "OFF_BOARD", "", "e9 is off the board"),
    (chess.STARTING_FEN, "e2e2", "SAME_SQUARE", "e2", "staying put"),
    (chess.STARTING_FEN, "e4e5", "NO_PIECE", "e4", "no piece on e4"),
    (chess.STARTING_FEN, "e7e5", "WRONG_COLOR", "e7", "White's turn"),
    (chess.STARTING_FEN, "Nd2", "OCCUPIED", "d2", "Your own pawn"),
    (chess.STARTING_FEN, "Nf5", "WRONG_SHAPE", "", "No white knight can reach f5"),
    (chess.STARTING_FEN, "Bc4", "BLOCKED", "e2", "can't jump over the pawn on e2"),
    (chess.STARTING_FEN, "exd3", "NOTHING_TO_CAPTURE", "d3", "d3 is empty"),
    (chess.STARTING_FEN, "e4=Q", "PROMOTION_NOT_ALLOWED", "e2", "last rank"),
    (chess.STARTING_FEN, "O-O", "CASTLING_BLOCKED", "f1 g1", "bishop on f1 and the knight on g1"),
    ("4k3/8/8/8/8/8/8/R3K3", "Qd4", "NO_PIECE", "", "White has no queen."),
    ("4r3/8/8/8/8/8/P7/4K3", "a3", "KING_IN_CHECK", "e8", "in check from the rook on e8"),
    ("3r4/8/8/8/8/8/8/4K3", "Kd1", "MOVES_INTO_CHECK", "d8", "attacked by the rook on d8"),
    (
        "4k3/8/8/8/1b6/2N5/8/4K3",
        "Nd5",
        "PINNED",
        "b4",
        "Your knight is pinned: moving it would expose your king to the bishop on b4",
    ),
    ("8/8/8/K2pP2r/8/8/8/8 w - d6", "exd6", "PINNED", "h5", "capturing en passant would expose"),
    ("8/8/8/4p3/4P3/8/8/K7", "e4e5", "PAWN_TAKES_STRAIGHT", "e5", "never straight ahead"),
    ("8/8/8/3pP3/8/8/8/8", "exd6", "EN_PASSANT_TOO_LATE", "d5", "only right after"),
    ("8/P7/8/8/8/8/8/8", "a8", "PROMOTION_MISSING", "a8", "a7a8q"),
    ("8/P7/8/8/8/8/8/8", "a8=K", "PROMOTION_NOT_ALLOWED", "a8", "queen, rook, bishop or knight"),
    ("8/8/8/8/8/8/8/4K2N w K", "O-O", "CASTLING_NO_ROOK", "h1", "rook on h1"),
    ("8/8/8/8/8/8/8/R3K2R w Q", "O-O", "CASTLING_RIGHT_LOST", "h1", "true of the rook on h1"),
    ("8/8/8/8/8/8/8/R2K3R w", "O-O", "CASTLING_RIGHT_LOST", "e1", "not on e1"),
    ("4r3/8/8/8/8/8/8/4K2R w K", "O-O", "CASTLING_OUT_OF_CHECK", "e8", "while in check"),
    ("5r2/8/8/8/8/8/8/4K2R w K", "O-O", "CASTLING_THROUGH_CHECK", "f8", "cross f1"),
    ("6r1/8/8/8/8/8/8/4K2R w K", "O-O", "CASTLING_INTO_CHECK", "g8", "land on g1"),
    ("8/8/8/8/8/8/8/4K2R w K", "e1h1", "OCCUPIED", "h1", "move the king two squares"),
    ("8/8/8/8/8/8/8/1N3N2", "Nd2", "AMBIGUOUS", "b1 f1", "b1d2 or f1d2"),
    ("R5k1/5ppp/8/8/8/8/8/4K3 b", "h6", "GAME_OVER", "a8", "Checkmate: White wins"),
]


@pytest.mark.parametrize(("fen", "move", "reason", "blamed", "words"), REFUSALS)
def test_each_way_of_being_illegal(fen, move, reason, blamed, words):
    game = ck.Game(fen)
    with pytest.raises(ck.IllegalMove) as error:
        game.play(move)
    verdict = error.value.verdict
    assert (verdict.reason.name, " ".join(map(str, verdict.squares))) == (reason, blamed)
    assert words in verdict.why and "can NOT" in str(verdict)
    assert game.fen() == ck.Game(fen).fen()
    assert set(diagram_of(verdict).marks.get("blame", ())) == set(verdict.squares)


def test_every_reason_has_an_example():
    assert {reason for _, _, reason, *_ in REFUSALS} | {"OK"} == set(ck.Reason.__members__)


def test_repetition_can_be_claimed_at_three_and_ends_the_game_at_five():
    game, there_and_back = ck.Game(), "Nf3 Nf6 Ng1 Ng8 "
    game.play_all(there_and_back)
    with pytest.raises(ck.InputError, match="three times"):
        game.claim_draw()
    game.play_all(there_and_back)
    game.claim_draw()
    assert (game.outcome, game.legal_moves()) == (ck.Outcome.THREEFOLD_REPETITION, [])
    game.undo()
    game.play_all(there_and_back * 2)
    assert game.outcome is ck.Outcome.FIVEFOLD_REPETITION


@pytest.mark.parametrize(
    ("clock", "move", "outcome", "claim"),
    [
        (98, "Ra2", None, False),
        (99, "Ra2", None, True),
        (149, "Ra2", "SEVENTY_FIVE_MOVES", False),
        (149, "Ra8", "CHECKMATE", False),
    ],
)
def test_the_move_clocks(clock, move, outcome, claim):
    game = ck.Game(f"6k1/5ppp/8/8/8/8/8/R3K3 w - - {clock} 90")
    game.play(move)
    assert (game.outcome and game.outcome.name, game.can_claim_draw) == (outcome, claim)


def test_a_position_without_kings_is_no_draw():
    assert ck.Game("8/8/8/3n4/8/8/8/8 b").outcome is None


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copied_game_keeps_the_rules_and_goes_its_own_way(clone):
    game = ck.Game(KIWIPETE.replace("N2Q", "C2Q"), invented=ck.invent("camel", leaps=[(1, 3)]))
    other = clone(game)
    assert other.legal_moves() == game.legal_moves()
    other.play("O-O")
    assert (other.grid()[7][5], game.grid()[7][5]) == ("R", ".")


def test_a_whole_dialogue_with_undo_and_promotion(terminal):
    typed = "e5\nd4\nundo\nh4\ng5\nhxg5\nh6\ngxh6\nNf6\nh7\nRg8\nhxg8\nking\nknight\nquit\n"
    status, out, err = terminal("play", "--rules", "standard", typed=typed)
    assert status == 0 and "row 0 | r n b q k b N . | 8" in out
    assert "row 6 | P P P P P P P . | 2" in out and 'can\'t become "king"' in err
