"""Typing moves to a `play` program, and keeping in step with it when it refuses one."""

from itertools import takewhile
from typing import NamedTuple

from chesskit.rules.colors import Color
from chesskit.rules.paths import Move
from chesskit.teaching.programs.boards import View
from chesskit.teaching.programs.judges import Plan, forced
from chesskit.teaching.programs.play.games import plan_of
from chesskit.teaching.programs.process.process import Process
from chesskit.teaching.programs.transcript import Transcript, lines_of, prompt_in, says, shape
from chesskit.teaching.programs.trials import Trials

YES_OR_NO = r"\by(es)?\b.*\bno?\b|\bno?\b.*\byes\b|continue|keep|go on|play again"


class MoveDialect(NamedTuple):
    start: tuple[str, ...] = ()  # what is typed before the first move
    move: tuple[str, ...] = ("{r1} {c1} {r2} {c2}",)
    rows: str = "01234567"  # their names, from the top
    columns: str = "01234567"  # from the left
    go_on: tuple[str, ...] = ("y",)


def _ending(page: str) -> list[str]:
    return [shape(line) for line in lines_of(page)[:-4:-1]]


class Player:
    def __init__(self, trials: Trials, dialect: MoveDialect, view: View, first: Color) -> None:
        self.trials, self.dialect, self.view, self.first = trials, dialect, view, first
        self.first_move, self.takes_turns = "", True
        self.prompts: list[tuple[int, list[str]]] = []  # each line of a move, with its question

    def lines_for(self, move: Move) -> list[str]:
        (left, top), (right, bottom) = self.view.squares[0][0], self.view.squares[-1][-1]

        def name(names: str, index: int) -> str:
            if 0 <= index < len(names):
                return names[index]
            beyond = ord(names[0]) + index * (ord(names[1]) - ord(names[0]))
            return str(beyond - ord("0")) if names.isdigit() else chr(beyond)

        fields = {}
        for number, (file, rank) in enumerate(move.squares, start=1):
            fields[f"r{number}"] = name(self.dialect.rows, (rank - top) * 7 // (bottom - top))
            fields[f"c{number}"] = name(self.dialect.columns, (file - left) * 7 // (right - left))
        return [line.format(**fields) for line in self.dialect.move]

    def asked_for(self, page: str, likeliest: int = 0) -> int | None:
        """Tell which line of a move the page asks for, by the known question most like its end."""
        ending = _ending(page)

        def likeness(known: tuple[int, list[str]]) -> tuple[int, bool]:
            pairs = takewhile(lambda pair: pair[0] == pair[1], zip(ending, known[1], strict=False))
            return len([*pairs]), known[0] == likeliest

        best = max(self.prompts, key=likeness, default=None)
        return best[0] if best and likeness(best)[0] else None

    def play(self, plan: Plan, is_learning: bool = False) -> Transcript:
        """Type each move as one step. Stop early if the program won't let go of a refused piece."""
        with self.trials.run() as process:
            self.trials.type(process, *self.dialect.start, joins=True)
            held = None  # the piece of a refused move, which the program may not let go of
            for _, move, is_legal in plan.steps():
                assert move
                begin = (held and self.asked_for(process.reply)) or 0
                wants_target = move.start == held and begin * 2 == len(self.dialect.move)
                if not process.is_waiting or (begin and not wants_target):
                    break
                self.type_move(process, move, begin, is_legal, is_learning)
                held = None if is_legal else move.start
        return process.transcript

    def type_move(
        self, process: Process, move: Move, begin: int, is_legal: bool, is_learning: bool
    ) -> None:
        for index, line in list(enumerate(self.lines_for(move)))[begin:]:
            if is_learning:
                self.prompts.append((index, _ending(process.reply)))
            elif not is_legal and index > begin and self.asked_for(process.reply, index) != index:
                break
            self.trials.type(process, line, joins=index > begin)
        for is_due in (is_legal, False):
            is_asked = is_due or says(YES_OR_NO, prompt_in(process.reply))
            if is_asked and self.asked_for(process.reply) is None:
                self.trials.type(process, *self.dialect.go_on, joins=True)

    def rehearse(self, moves: str) -> bool:
        """Learn its questions from a short game, and say whether a board shows the last move."""
        self.prompts, plan = [], plan_of(self.first, moves, self.takes_turns)
        *_, (position, move, _) = plan.steps()
        pages = self.play(plan, is_learning=True).pages[len(plan.moves) :]
        assert move
        return any(
            self.view.shows(forced(position.board, move), self.view.read(page)) for page in pages
        )
