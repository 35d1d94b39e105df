"""Lesson 13: players as functions, chance, and a match."""

from collections.abc import Callable
from itertools import cycle
from typing import Any

import chesskit as ck

from shared import players
from shared.players import AFTERWARD, ANSWER

CALLS = 150  # with 8 moves or fewer, fair chance misses one less than once in ten million checks
FEW_MOVES = [
    "7k/8/8/8/8/8/P7/K7 w - - 0 1",
    "7k/7p/8/8/8/8/8/KR6 b - - 0 1",
    "7k/8/8/8/8/8/6PP/r4K2 w - - 0 1",  # in check
]
GAMES = {
    "Black mates": "f3 e5 g4 Qh4",
    "White mates": "e4 f6 d4 g5 Qh5",
    "the knights go back and forth until it is a draw": "Nf3 Nf6 Ng1 Ng8 " * 4,
}
BLACK_WINS, WHITE_WINS, DRAW = GAMES


def _moves_chosen(player: Any, fen: str, asked: str) -> Any:
    game, chosen = ck.Game(fen), set()
    with players.seeded(0):
        for _ in range(1 if asked == AFTERWARD else CALLS):
            game = ck.Game(fen)
            if not isinstance(move := player(game), str):
                return game.fen() if asked == AFTERWARD else move
            chosen.add(move)
    return game.fen() if asked == AFTERWARD else {players.as_text(move, fen) for move in chosen}


def _chance_symptom(trial: Any) -> str:
    if trial.arguments[1] == AFTERWARD:
        return "A player only returns its move. Whoever asked it will play that move."
    if type(trial.actual) is not type(trial.expected):
        return "Each call must return one move: one item of the list game.legal_moves()."
    if strays := [move for move in trial.actual if move not in trial.expected]:
        return f"{strays[0]} is not legal here. Choose among the moves of the game that you get."
    if len(trial.actual) == 1:
        return "It is the same move every time. Call random.choice in the function, and no seed."
    missed = next(move for move in trial.expected if move not in trial.actual)
    return f"{missed} is never chosen, but every legal move needs a chance."


def _mates(fen: str) -> dict[str, int]:
    return {move: worth == players.MATE for move, worth in players.values(fen, 1).items()}


def _scripted(*stories: str) -> list[Callable[[ck.Game], str]]:
    """Two players who act out these games, one after the other."""
    scripts, moves = cycle(stories or [DRAW]), {}

    def move_for(color: str, game: ck.Game) -> str:
        if game.turn != color and not game.outcome:
            raise ValueError(f"the player {color} was asked for a move on {game.turn}'s turn")
        if game.fen() == ck.Game().fen():
            rehearsal = ck.Game()
            for move in GAMES[next(scripts)].split():
                moves[rehearsal.fen()] = move
                rehearsal.play(move)
        if game.fen() not in moves:
            raise ValueError(f"the player {color} was asked for a move when the game was over")
        return moves[game.fen()]

    def white(game: ck.Game) -> str:
        return move_for("white", game)

    def black(game: ck.Game) -> str:
        return move_for("black", game)

    return [white, black]


def _final_position(play_game: Any, story: str) -> Any:
    game = play_game(*_scripted(story))
    return game.fen() if isinstance(game, ck.Game) else game


def _game_symptom(trial: Any) -> str:
    if not isinstance(trial.actual, str) or "/" not in trial.actual:
        return "Return the game itself, after the loop."
    return "That game is not over. Go on until its outcome is not None, and return only then."


def _winner_symptom(trial: Any) -> str:
    game = ck.Game(*trial.arguments)
    if game.outcome != "checkmate":
        return f"The outcome is {game.outcome!r}. Every ending but checkmate is a draw."
    return f'game.turn is "{game.turn}": that is the side which has been checkmated.'


EXERCISES = [
    ck.exercise(
        "random_player",
        cases=[(fen, asked) for asked in (ANSWER, AFTERWARD) for fen in FEW_MOVES],
        hints=[
            "game.legal_moves() gives a list, and random.choice takes a list.",
            "One line is enough: return what random.choice gives.",
        ],
        call=_moves_chosen,
        show_call=lambda fen, asked: (
            players.call_of("random_player", asked)
            if asked == AFTERWARD
            else f"The set of moves from {CALLS} calls of random_player(game)"
        ),
        setting=players.setting,
        explain=_chance_symptom,
        picture=players.picture,
    ),
    players.player_exercise(
        "finisher",
        [
            (fen, asked, ())
            for asked in (ANSWER, AFTERWARD)
            for fen in [
                players.BLACK_MATES,
                players.MATE_OR_PRIZE,
                players.STALEMATE_TRAP,
                "7k/8/5K2/6Q1/8/8/8/8 w - - 0 1",  # stalemates come before the mate
                FEW_MOVES[0],
            ]
        ],
        _mates,
        lambda fen, move: [move],
        seeds=3,
        must_vary=True,
        hints=[
            "In a loop over the legal moves: play, keep game.outcome in a variable, and undo.",
            "Then, still in the loop, return the move if that variable is ck.Outcome.CHECKMATE.",
            "Only after the loop, return random_player(game).",
        ],
    ),
    ck.exercise(
        "play_game",
        cases=list(GAMES),
        hints=[
            "Start with ck.Game(). The loop's condition is that the game's outcome is None.",
            'If the game\'s turn is "white", the move is white(game). Otherwise ask black.',
            "Give that move to the game's play. Return the game after the loop.",
        ],
        call=_final_position,
        show_call=lambda story: "play_game(white, black).fen()",
        setting=lambda story: f"With these two players, {story}.",
        explain=_game_symptom,
    ),
    ck.exercise(
        "winner",
        cases=[players.MATED, players.WHITE_MATED, players.STALEMATED, "7k/8/8/8/8/8/8/K7 w"],
        hints=[
            "After a checkmate, it is the turn of the side that has lost.",
            'If game.turn is "white", return "black". Otherwise return "white".',
        ],
        call=lambda winner, fen: winner(ck.Game(fen)),
        show_call=lambda fen: "winner(game)",
        setting=players.setting,
        explain=_winner_symptom,
        picture=players.picture,
    ),
    ck.exercise(
        "count_wins",
        cases=[
            ([WHITE_WINS],),
            ([BLACK_WINS, WHITE_WINS],),
            ([BLACK_WINS, DRAW, BLACK_WINS, WHITE_WINS, BLACK_WINS],),
            ([],),
        ],
        hints=[
            'Start with a dict that has 0 for "white", "black" and "draw".',
            "In each iteration, call play_game once, and give its game to winner.",
            "What winner gives is the key whose count goes up by 1.",
        ],
        call=lambda count_wins, stories: count_wins(*_scripted(*stories), len(stories)),
        show_call=lambda stories: f"count_wins(white, black, {len(stories)})",
        setting=lambda stories: "".join(
            f"In game {number}, {story}. " for number, story in enumerate(stories, start=1)
        ).strip(),
        explain=lambda trial: (
            "Each iteration must play a new game with play_game, "
            "and add 1 to the count of that game's "
            "winner. All three counts start at 0."
        ),
    ),
]
