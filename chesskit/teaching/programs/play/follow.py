"""Play games against a `play` program. A piece that has failed is left out of later games."""

from collections import Counter
from itertools import islice
from random import Random

from chesskit.rules.colors import BLACK, COLORS, OPPONENT, WHITE
from chesskit.rules.paths import Move
from chesskit.rules.pieces import KINDS, KING, KNIGHT, PAWN, QUEEN, Piece, piece_of
from chesskit.rules.position import Position
from chesskit.rules.reasons import Reason
from chesskit.rules.rule_sets import SIMPLE, first_refusal, legal_moves
from chesskit.teaching.checker.judge.records import Mistake
from chesskit.teaching.programs.judges import NOT_PLAYED, WRONG_BOARD, Plan, judge_moves
from chesskit.teaching.programs.play.games import SHORT, cut, long_games, plan_of, shortest
from chesskit.teaching.programs.play.player import (
    MoveDialect,
    Opening,
    Player,
    learn_opening,
    learn_player,
)
from chesskit.teaching.programs.requirements import Failure, Lost, Outcome, failure_in
from chesskit.teaching.programs.transcript import CRASHES, NEVER_ENDS, Ending, lines_of, says
from chesskit.teaching.programs.trials import Assignment, Trials, quoted

STEPS = "setup", "input", "move", *map(str, KINDS), "switch_color", "go_on"
SETUP, INPUT, MOVE, *_, SWITCH_COLOR, GO_ON = STEPS
# The step that must refuse a move for each reason. For any other, it is the piece's rule.
REFUSED_BY = {
    Reason.OFF_BOARD: INPUT,
    Reason.NO_PIECE: INPUT,
    Reason.WRONG_COLOR: SWITCH_COLOR,
    Reason.SAME_SQUARE: MOVE,
    Reason.OCCUPIED: MOVE,
}
GAMES, MOST_SINGLES = 8, 60
ENOUGH = 4  # right moves of a piece, and as many wrong ones, for its rule to pass
OTHER_WAYS_OUT = r"quit|exit|stop|\bend\b|resign"
NO_FOR = {"y": "n", "yes": "no", "": "n", "n": "y", "1": "0 2", "0": "1", "2": "1"}


def _step_for(position: Position, move: Move | None) -> str:
    assert move
    refusal = first_refusal(SIMPLE, position, move)
    step = REFUSED_BY.get(refusal.reason) if refusal else None
    return step or position.board[move.start].kind.name


class _Match:
    def __init__(self, player: Player) -> None:
        self.player, self.steps = player, player.trials.steps
        self.right = Counter[tuple[str, bool]]()  # for each step, and whether the move was legal
        self.left_out: set[tuple[Piece, bool]] = set()
        self.is_in_step = True  # whether we still know what it asks after it refuses a move

    def play(self, plan: Plan) -> bool:
        """Play one game, record what it shows, and say whether it had no fault."""
        run = self.player.play(plan)
        fault = judge_moves(plan, run, self.player.view)
        done = fault.step - 1 if fault else len(run.pages) - 1
        for position, move, is_legal in islice(plan.steps(), max(done, 0)):
            self.right[_step_for(position, move), is_legal] += 1
        if fault and fault.step and (found := self._confirmed(plan, fault)):
            self._blame(*found)
        elif len(plan.moves) - done > bool(not fault):
            self.is_in_step = False
        return not fault

    def _confirmed(self, plan: Plan, fault: Mistake) -> tuple[Plan, Failure] | None:
        """Replay a fault in shorter games, since in a long one we may have got out of step."""
        player, clean = self.player, cut(plan, fault.step - 1, fault.step)
        games = shortest(clean), clean, cut(plan, fault.step - 2, fault.step + 1)
        for short in {tuple(game.moves): game for game in games}.values():
            run = player.play(short)
            if not (again := judge_moves(short, run, player.view)) or not again.step:
                continue
            *earlier, (_, move, _) = list(short.steps())[: again.step]
            page = run.pages[again.step]
            if again.id == NOT_PLAYED and len(lines_of(page)) > 8 and not player.view.read(page):
                raise Lost("the board after a move")
            if all(is_legal for *_, is_legal in earlier):
                # A program may ask again for only the number that is out of range.
                is_on_board = move and move.start.on_board and move.target.on_board
                is_sure = is_on_board or again.id != WRONG_BOARD
                is_sure = is_sure and (again.id != NOT_PLAYED or self._takes_another(short, again))
            else:
                is_ready = player.asked_for(run.pages[again.step - 1]) == 0
                is_sure = is_ready and len(player.dialect.move) == 1
            if is_sure or again.id not in (NOT_PLAYED, WRONG_BOARD, CRASHES, NEVER_ENDS):
                return short, Failure(again, run.through(again.step))
        return None

    def _takes_another(self, plan: Plan, fault: Mistake) -> bool:
        """Whether another piece can move in place of the refused one. If not, we typed it wrong."""
        position, refused, _ = list(plan.steps())[fault.step - 1]
        assert refused
        moves = {position.board[move.start].kind: move for move in legal_moves(SIMPLE, position)}
        for kind in {PAWN, KNIGHT} & moves.keys() - {position.board[refused.start].kind}:
            control = plan._replace(moves=[*plan.moves[: fault.step - 1], moves[kind]])
            if not judge_moves(control, self.player.play(control), self.player.view):
                return True
        return False

    def _blame(self, plan: Plan, failure: Failure) -> None:
        *earlier, (position, move, is_legal) = list(plan.steps())[: failure.fault.step]
        step = _step_for(position, move)
        if not all(was_legal for *_, was_legal in earlier):
            self.is_in_step, step = False, SWITCH_COLOR if step == SWITCH_COLOR else INPUT
        elif move and step not in REFUSED_BY.values():
            kind = position.board[move.start].kind
            self.left_out |= {(piece_of(kind, color), False) for color in COLORS}
            self.left_out |= {(position.board[move.start], True)} if is_legal else set()
        is_general = failure.fault.id in (WRONG_BOARD, "plays_refused_move")
        self.steps.fails(MOVE if is_general else step, failure)

    def play_all(self) -> None:
        player = self.player
        for moves in SHORT:
            plan = plan_of(player.first, moves, player.takes_turns)
            movers = {(at.board.get(move.start), True) for at, move, _ in plan.steps() if move}
            if (player.takes_turns or len(plan.moves) == 1) and not movers & self.left_out:
                self.play(plan)
        start = plan_of(player.first, "", player.takes_turns)
        games = long_games(start, lambda *moves: moves not in self.left_out)
        # A game that ends at a fault tests little, so each fault earns one more.
        whole: list[Plan] = []
        for game in islice(games, GAMES + len(KINDS)):
            is_through = self.play(game if self.is_in_step else cut(game, len(game.moves), 0))
            whole += [game] * is_through
            if len(whole) == GAMES:
                break
        if not self.is_in_step:  # each wrong move needs a run of its own
            wrong = [(g, at) for g in whole for at, step in enumerate(g.steps()) if not step[2]]
            for game, at in Random(1).sample(wrong, min(MOST_SINGLES, len(wrong))):
                self.play(cut(game, at, at + 1))
        self.steps.passes(*(step for step in REFUSED_BY.values() if self.right[step, False]))
        for kind in map(str, KINDS):
            if min(self.right[kind, True], self.right[kind, False]) >= ENOUGH:
                self.steps.passes(kind)


def _first_color(player: Player, opening: Opening) -> None:
    trials = player.trials
    other = Player(trials, player.dialect, player.view, OPPONENT[player.first])
    for start in [*opening.choosing(BLACK), *opening.choosing(WHITE)[1:]]:
        other.dialect = player.dialect._replace(start=start)
        if other.rehearse("b2b3") or other.rehearse("g1f3"):
            return
    sentence = f"{player.first.title()} moves first, whichever color is chosen."
    trials.fails(SWITCH_COLOR, "first_color", sentence)


def _going_on(player: Player) -> Outcome:
    """Check that it asks after a move, and stops on a no. Give False if we can't tell."""
    dialect, yes = player.dialect, "".join(player.dialect.go_on[:1]).lower()
    noes = [case(no) for no in NO_FOR.get(yes, "").split() for case in (str.lower, str.title)]
    # "Quit? (y/n)" also goes on after "yes", and then stops on a y.
    others = [] if player.trials.is_strict or not noes else ["y", "n", "yes", "no"]
    runs = []
    for no in dict.fromkeys([*noes, *others]):
        player.dialect = dialect._replace(go_on=(no,))
        run = player.play(plan_of(player.first, player.first_move))
        if trouble := run.fault:
            return Failure(trouble, run) if no == noes[0] else False
        runs.append(run)
        if run.typed[-1] != no or len(run.typed) == len(dialect.start) + len(dialect.move):
            has_another_way = says(OTHER_WAYS_OUT, "".join(run.replies))
            sentence = "After a move, your program must ask whether to go on, but it does not."
            failure = failure_in(run, "never_asks", sentence)
            return False if has_another_way and not player.trials.is_strict else failure
        if run.ending is Ending.ENDED:
            return True
    if yes in ("y", "yes") and player.asked_for(runs[0].replies[-1]) == 0:
        return failure_in(runs[0], "never_stops", "Your program goes on, whatever the answer.")
    return False


def check(trials: Trials) -> None:
    opening = learn_opening(trials)
    if opening.views[0].swapped_colors():
        sentence = "At the start, the two queens must stand in the same column."
        trials.fails(SETUP, WRONG_BOARD, sentence)
    trials.steps.passes(SETUP)
    player = learn_player(trials, opening)
    dialect, [example] = player.dialect, plan_of(WHITE, "e2e3").moves
    assert example
    trials.found.append(
        f"The move e2 to e3 is typed as {quoted(player.lines_for(example))}, and a white pawn is "
        f'drawn as "{player.view.symbols[piece_of(PAWN, WHITE)]}".'
        + (f" It goes on after {quoted(dialect.go_on)}." if dialect.go_on else "")
    )
    if not player.takes_turns:
        sentence = f"The turn does not pass: {player.first.title()} makes one move after another."
        trials.fails(SWITCH_COLOR, "out_of_turn", sentence)
    match = _Match(player)
    # Where a king and a queen have changed places, only the other color's can be tried.
    for color in player.view.swapped_colors():
        match.left_out |= {(piece_of(kind, color), True) for kind in (KING, QUEEN)}
    match.play_all()
    if opening.color_question:
        _first_color(player, opening)
    trials.steps.record(GO_ON, [_going_on(player)])


JOB = Assignment(check, STEPS, INPUT, MoveDialect()._asdict(), r"continue|\bturn|\brow|empty")
