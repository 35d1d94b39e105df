"""Play games against a `play` program."""

from collections.abc import Iterator
from random import Random

from chesskit.rules.colors import BLACK, COLORS, OPPONENT, WHITE, Color
from chesskit.rules.pieces import KING, PAWN, piece_of
from chesskit.teaching.checker.judge.records import Mistake
from chesskit.teaching.programs.play.boards import QUEEN
from chesskit.teaching.programs.play.games import SHORT, cut, long_games, plan_of, shortest
from chesskit.teaching.programs.play.judge import NOT_PLAYED, WRONG_BOARD, Plan, judge_moves
from chesskit.teaching.programs.play.learn import Opening, learn_opening, learn_player
from chesskit.teaching.programs.play.player import Player
from chesskit.teaching.programs.process.transcript import lines_of
from chesskit.teaching.programs.reading import CRASHES, NEVER_ENDS, says
from chesskit.teaching.programs.trials import Lost, Tally, Trials, quoted

MOST_SINGLES = 80


def _confirmed(player: Player, plan: Plan, fault: Mistake) -> Tally | None:
    """A fault counts once it comes back in a game where we can't have got out of step."""
    clean = cut(plan, fault.step - 1, fault.step)
    for short in (shortest(clean), clean, cut(plan, fault.step - 2, fault.step + 1)):
        run = player.play(short)
        if not (again := judge_moves(short, run, player.view)):
            continue
        *earlier, (_, move, _) = list(short.steps())[: again.step]
        page = run.pages[again.step]
        if again.id == NOT_PLAYED and len(lines_of(page)) > 8 and not player.view.read(page):
            raise Lost("the board after a move")
        if all(is_legal for *_, is_legal in earlier):
            # A program may ask again for only the number that is out of range.
            is_on_board = move and move.start.on_board and move.target.on_board
            is_sure = is_on_board or again.id != WRONG_BOARD
        else:
            is_ready = player.asked_for(run.pages[again.step - 1]) == 0
            is_sure = is_ready and len(player.dialect.move) == 1
        if is_sure or again.id not in (NOT_PLAYED, WRONG_BOARD, CRASHES, NEVER_ENDS):
            return Tally(1, "run", again, run.through(again.step))
    return None


def _singles(first: Color) -> Iterator[Plan]:
    """For a program that we lose after a refusal: the legal moves, then a run for each refusal."""
    games = [*long_games(first)]
    yield from (cut(game, len(game.moves), 0) for game in games)
    refusals = [(game, at) for game in games for at, step in enumerate(game.steps()) if not step[2]]
    yield from (cut(game, at, at + 1) for game, at in Random(1).sample(refusals, MOST_SINGLES))


def _other_can_start(player: Player, opening: Opening) -> bool:
    other = Player(player.trials, player.dialect, player.view, OPPONENT[player.first])
    for start in [*opening.choosing(BLACK), *opening.choosing(WHITE)[1:]]:
        other.dialect = player.dialect._replace(start=start)
        if other.rehearse("b2b3"):
            return True
    return False


def check(trials: Trials) -> Tally:
    opening = learn_opening(trials)
    if any(says(QUEEN, opening.views[0].symbols[piece_of(KING, color)]) for color in COLORS):
        sentence = "At the start, the two queens must stand in the same column."
        return Tally(1, "run", Mistake(WRONG_BOARD, sentence), trials.runs[-1])
    player = learn_player(trials, opening)
    dialect, [example] = player.dialect, plan_of(WHITE, "e2e3").moves
    assert example
    trials.found.append(
        f"The move e2 to e3 is typed as {quoted(player.lines_for(example))}, and a white pawn is "
        f'drawn as "{player.view.symbols[piece_of(PAWN, WHITE)]}".'
        + (f" It goes on after {quoted(dialect.go_on)}." if dialect.go_on else "")
    )
    tried, is_in_step = 0, True

    def plans() -> Iterator[Plan]:
        yield from (plan_of(player.first, moves) for moves in SHORT)
        yield from long_games(player.first)
        yield from () if is_in_step else _singles(player.first)

    for plan in plans():
        run = player.play(plan)
        fault = judge_moves(plan, run, player.view)
        if fault and (finding := _confirmed(player, plan, fault)):
            return finding
        done = fault.step - 1 if fault else len(run.pages) - 1
        if fault and fault.id != NOT_PLAYED and len(plan.moves) > 5:
            raise Lost("what it does after it refuses a move")
        tried, is_in_step = tried + done, is_in_step and len(plan.moves) - done <= 1
    if opening.color_question and not _other_can_start(player, opening):
        sentence = f"{player.first.title()} moves first, whichever color is chosen."
        return Tally(1, "run", Mistake("first_color", sentence), trials.runs[-1])
    return Tally(tried, "move")
