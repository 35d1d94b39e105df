"""chesskit play: a game for two players at one keyboard."""

import re
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import partial

from chesskit.cli.terminal import ask
from chesskit.rules.colors import WHITE, Color, parse_color
from chesskit.rules.game import Game, view_of
from chesskit.rules.names import parse_kind
from chesskit.rules.notation import is_half_a_move
from chesskit.rules.reasons import Reason
from chesskit.rules.rule_sets import GAME_RULES
from chesskit.rules.squares import NUMBER
from chesskit.rules.verdict import IllegalMove, Verdict
from chesskit.wording import InputError, quote

INSTRUCTIONS = """\
Capitals are White's pieces and small letters Black's; N is a knight.
Type a move as row and column, from and to (6 4 5 4), or as squares (e2 e3).
You can also type undo or quit."""
ONE_PAIR = re.compile(rf"[(\[]?{NUMBER}[ ,;]+{NUMBER}[)\]]?")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rules", type=str.lower, choices=GAME_RULES, default="simple", help="default: simple"
    )


def run(arguments: Namespace) -> int:
    rules = GAME_RULES[arguments.rules]
    print(f"{rules.name}\n{INSTRUCTIONS}")
    with suppress(EOFError):
        question = "Who starts, white or black? [white] "
        first = ask(question, _read_first) if rules.is_casual else WHITE
        _play(Game(rules=rules, first=first))
    print("Thanks for playing.")
    return 0


def _play(game: Game) -> None:
    print(f"\n{game}")
    while not game.outcome:
        choices = " (or draw, to claim one)" if game.can_claim_draw else ""
        moved = ask(f"{game.turn.title()}'s move{choices}: ", partial(_take_turn, game))
        print(f"\n{game}")
        may_stop = moved and not game.outcome and view_of(game).rules.is_casual
        if may_stop and not ask("Go on? [Y/n] ", _read_yes):
            return


def _take_turn(game: Game, text: str) -> bool:
    """Act on what the player typed, and tell whether it was a move."""
    _stop_if_asked(text)
    if action := {"undo": game.undo, "draw": game.claim_draw}.get(text.lower()):
        action()
        return False
    if ONE_PAIR.fullmatch(text) or is_half_a_move(view_of(game).position, text):
        verdict = ask("To where? ", partial(_finish_move, game, text))
        if verdict is None:
            return False
    else:
        verdict = game.judge(text)
    if verdict.reason is Reason.PROMOTION_MISSING:
        verdict = ask(
            "Promote to queen, rook, bishop or knight? ", partial(_promote, game, verdict)
        )
    if verdict._legal_move is None:
        raise IllegalMove(verdict)
    game.play(verdict._legal_move)
    print(f"Moved the {verdict._piece} from {verdict.start} to {verdict.target}.")
    return True


def _finish_move(game: Game, start: str, text: str) -> Verdict | None:
    if _stop_if_asked(text).lower() == "undo":
        return None
    try:
        return game.judge(f"{start} {text}" if text else "")
    except InputError:
        example = "5 4" if ONE_PAIR.fullmatch(start) else "e3"
        raise InputError(
            f"{quote(text)} is not a destination; type one such as {example}, or undo."
        ) from None


def _promote(game: Game, move: Verdict, text: str) -> Verdict:
    _stop_if_asked(text)
    letter = text if len(text) == 1 else parse_kind(text).letter
    verdict = game.judge(f"{move.start}{move.target}{letter.lower()}")
    if not verdict:
        raise InputError(f"A pawn can't become {quote(text)}; type queen, rook, bishop or knight.")
    return verdict


def _stop_if_asked(text: str) -> str:
    if text.lower() in ("quit", "exit"):
        raise EOFError  # as if the input had ended
    return text


def _read_first(text: str) -> Color:
    return parse_color(_stop_if_asked(text) or WHITE)


def _read_yes(text: str) -> bool:
    answer = _stop_if_asked(text).lower()
    if answer not in ("", "y", "yes", "n", "no"):
        raise InputError(
            f"{quote(text)} is not yes or no; press Enter to go on, or type n to stop."
        )
    return not answer.startswith("n")
