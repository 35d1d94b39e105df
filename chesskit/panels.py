"""The two panels that can run a learner's code. Only then do they load the checker."""

from collections.abc import Callable, Iterable
from copy import copy

from chesskit.rules.colors import COLORS, WHITE
from chesskit.rules.fen import START
from chesskit.rules.game import Game, view_of
from chesskit.rules.invented import with_invented
from chesskit.rules.names import LIST_IT, advising, parse_kind
from chesskit.rules.pieces import Kind
from chesskit.rules.rule_sets import SIMPLE, STANDARD, RuleSet
from chesskit.rules.squares import SquareLike, parse_board_square
from chesskit.widgets.explorer import Explorer
from chesskit.widgets.game_panel import GamePanel
from chesskit.wording import InputError


@advising(LIST_IT)
def explorer(
    piece: str | Kind = "queen",
    start: SquareLike = "d1",
    target: SquareLike = "h5",
    color: str = WHITE,
    *,
    invented: Kind | Iterable[Kind] = (),
    compare: Callable[..., object] | None = None,
) -> Explorer:
    """A panel that judges one move as you change its piece, color, start and target.

    `invented` adds your own pieces to the dropdown. `compare` is your own function
    rule(x1, y1, x2, y2), whose answers are shown beside the true rule's.
    """
    known = with_invented(invented)
    kind = parse_kind(piece, known)
    kinds = with_invented([*known, kind])
    placed = kind.at(parse_board_square(start), color)
    if compare is None:
        return Explorer(placed, parse_board_square(target), kinds)
    from chesskit.teaching.chess_feedback.compare import CompareExplorer

    return CompareExplorer(placed, parse_board_square(target), kinds, compare)


def game_panel(
    fen: str | Game = START,
    *,
    rules: RuleSet | str | None = None,
    first: str | None = None,
    invented: Kind | Iterable[Kind] = (),
    compare: Callable[..., object] | None = None,
    white: Callable[[Game], object] | None = None,
    black: Callable[[Game], object] | None = None,
) -> GamePanel:
    """A panel for playing. It takes the arguments of Game, or a game to go on from.

    `compare` is your own is_legal(board, color, r1, c1, r2, c2), shown beside the true rules.
    Those are Simple Chess then, and otherwise standard chess, unless you give `rules`.

    `white` and `black` are your own players: each gets a copy of the game, and returns a move.
    """
    if callable(fen):
        raise InputError(
            "Say what your function is for: game_panel(black=my_player) plays against it, "
            "and game_panel(compare=is_legal) shows it beside the true rules."
        )
    players = {color: f for color, f in zip(COLORS, [white, black], strict=True) if f is not None}
    if players and compare:
        raise InputError("A panel takes either compare= or players; make a panel for each.")
    if not isinstance(fen, Game):
        usual = STANDARD if compare is None else SIMPLE
        game = Game(fen, rules=usual if rules is None else rules, first=first, invented=invented)
    elif rules is None and first is None and invented == ():
        game = copy(fen)
    else:
        view = view_of(fen)
        kinds = [*view.kinds, *with_invented(invented)]
        game = Game(
            view.fen, rules=rules or view.rules, first=first or view.start.turn, invented=kinds
        )
        try:
            game.play_all(view.moves)
        except InputError as error:
            raise InputError(
                f"This game's moves don't fit that rules= or first=; leave them out, or pass "
                f"game.fen() to start from its position. {error}"
            ) from None
    if players:
        from chesskit.teaching.chess_feedback.learners_player import Player
        from chesskit.teaching.chess_feedback.opponent_game import OpponentGame

        return OpponentGame(game, {color: Player(each) for color, each in players.items()})
    if compare is None:
        return GamePanel(game)
    from chesskit.teaching.chess_feedback.compare import CompareGame

    return CompareGame(game, compare)
