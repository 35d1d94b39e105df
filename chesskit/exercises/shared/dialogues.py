"""The three projects' whole programs, checked by typing scripted answers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import NamedTuple

from chesskit.assignments.captures import Setup
from chesskit.assignments.lone_piece import judge_alone
from chesskit.assignments.worksheet import make_worksheet
from chesskit.checking.exercise import Case, Exercise, Finding, Mistake, Trial
from chesskit.exercises.shared.files import FILES, pieces_in, with_file
from chesskit.exercises.shared.grids import CELLS
from chesskit.rules.errors import InputError
from chesskit.rules.game import Game
from chesskit.rules.pieces import KINDS
from chesskit.rules.rule_sets import SIMPLE
from chesskit.rules.squares import parse_square
from chesskit.running.console import Console
from chesskit.running.runner import Function, Runner

NAMES = [kind.name for kind in KINDS]


class Reply(NamedTuple):
    """Something a program must say between two of its questions, in any wording that has `word`."""

    after: int  # the index of an answer
    before: int
    complaint: str
    word: str = ""

    def is_given(self, console: Console) -> bool:
        printed = "".join(console.pages[self.after + 1 : self.before + 1])
        prompts = console.prompts[self.after + 1 : self.before + 1]
        if self.word:
            return self.word in " ".join([printed, *prompts]).lower()
        return bool(printed.strip()) or prompts != [console.prompts[self.after]]


class Script(NamedTuple):
    topic: str  # what this dialogue tries out
    answers: Sequence[str]
    results: Sequence[str]
    file: str | None = None  # the text of a file whose name the program is given
    replies: Sequence[Reply] = ()


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Dialogue(Exercise):
    scripts: Callable[[], Sequence[Script]]
    results_in: Callable[[Script, list[str]], list[str]]
    cases: Callable[[], list[tuple[()]]] = list
    truth: Function = list

    @cached_property
    def key(self) -> list[Case]:
        return [Case((script,), script.answers, ...) for script in self.scripts()]

    def attempt(self, runner: Runner, function: Function, case: Case) -> Trial:
        script, console = case.arguments[0], runner.console
        if script.file is None:
            _, error = runner.call(function, (), case.typed)
        else:
            _, error = runner.call(with_file, (function, script.file), case.typed)
        if error:
            return Trial(case, None, False, error=error)
        pairs = zip_longest(script.results, self.results_in(script, console.pages))
        faults = [f"The next result should be {a!r}, not {b!r}." for a, b in pairs if a != b]
        faults += ["Your program ended too soon."] * (len(console.typed) < len(case.typed))
        faults = faults or [r.complaint for r in script.replies if not r.is_given(console)]
        return Trial(case, "".join(faults[:1]), not faults)

    def call_of(self, case: Case) -> str:
        return self.name

    def find_fault(self, trials: list[Trial]) -> Finding:
        trial = next(trial for trial in trials if not trial.passed)
        return Finding(trial, self.setting_of(trial.case), Mistake("dialogue", trial.actual))


def _validate_scripts() -> list[Script]:
    worksheet = make_worksheet(5)
    plans = [
        ("one piece", FILES[0], "b2"),
        ("several pieces", FILES[1], "d4"),
        ("a target in capitals", FILES[2], "H6"),
        ("a black pawn's double step", FILES[1], "d5"),
        ("blank lines and stray spaces", FILES[3], "e4"),
        ("pieces off the board", FILES[4], "d4"),
        ("a target off the board", FILES[1], "d10"),
        ("a longer file", worksheet.piece_file(), str(worksheet.target)),
    ]
    return [
        Script(topic, [to], [str(judge_alone(p, parse_square(to))) for p in pieces_in(text)], text)
        for topic, text, to in plans
    ]


def _verdict_lines(script: Script, pages: list[str]) -> list[str]:
    return [line.strip() for line in pages[-1].splitlines() if re.search("(?i) at .*move", line)]


def _capture_script(topic: str, typed: str) -> Script:
    """The right results come from giving the same entries to our own assignment."""
    answers = typed.split(", ")
    setup, replies = None, []
    for index, entry in enumerate(answers[:-1] if answers[-1] == "done" else answers):
        try:
            setup = setup.with_black(entry) if setup else Setup.start(entry)
            complaint = f'Your program does not confirm "{entry}".' if setup.black else None
        except InputError:
            complaint = f'Your program refuses "{entry}" without saying so.'
        if complaint and index + 1 < len(answers):
            replies.append(Reply(index, index + 1, complaint))
    assert setup is not None
    results = sorted(map(str, setup.capturable())) or ["no captures"]
    return Script(topic, answers, results, replies=replies)


def _capture_scripts() -> list[Script]:
    crowd = ", ".join(f"pawn {file}{rank}" for rank in (8, 6) for file in "abcdfghe")
    return [
        _capture_script("one capture", "knight d4, pawn c6, rook a1, done"),
        _capture_script("nothing to capture", "pawn e2, rook e3, done"),
        _capture_script("two captures", "pawn e4, knight d5, queen f5, bishop d3, done"),
        _capture_script("a piece in the way", "rook a1, queen a8, pawn a4, bishop h1, done"),
        _capture_script(
            "a bad white piece is asked for again", "dragon d4, knight d9, knight d4, pawn e6, done"
        ),
        _capture_script(
            "bad entries are refused", "rook a4, pawn c4, nite a6, pawn a10, king a7, done"
        ),
        _capture_script(
            "a square in use is refused", "knight d4, pawn c6, rook c6, queen d4, done"
        ),
        _capture_script("done before any black piece is refused", "bishop c1, done, pawn h6, done"),
        _capture_script("entry stops by itself at 16", f"knight d4, {crowd}"),
        _capture_script("a refused entry is not one of the 16", f"knight d4, pawn d4, {crowd}"),
    ]


def _listed_captures(script: Script, pages: list[str]) -> list[str]:
    white = next(
        entry for entry in script.answers if re.fullmatch(rf"({'|'.join(NAMES)}) [a-h][1-8]", entry)
    ).replace(" ", " at ")
    named = set(re.findall(r"[a-z]+ at [a-h][1-8]\b", pages[-1].lower())) - {white}
    listed = {found for found in named if found.split()[0] in NAMES}
    if listed:
        return sorted(listed) + (["no captures"] if "no captures" in pages[-1].lower() else [])
    return (
        ["no captures"] if re.search(r"(?i)\b(no|none|not|nothing|cannot)\b|n't", pages[-1]) else []
    )


def _play_script(topic: str, first: str, typed: str) -> Script:
    """After each good move the player presses Enter to go on, and after the last types n."""
    game, answers, shown = Game(rules=SIMPLE, first=first), [first], ["the starting position"]
    replies = [Reply(0, 1, f"Before the first move, say that it is {first}'s turn.", first)]
    for move in typed.split(", "):
        index = len(answers)
        answers.append(move)
        if re.fullmatch(r"\d \d \d \d", move) and game.judge(move):
            game.play(move)
            answers.append("")
            shown.append(f"the position after {move}")
            complaint = f"After {move}, say that it is now {game.turn}'s turn."
            replies.append(Reply(index, index + 2, complaint, game.turn))
        else:
            replies.append(Reply(index, index + 1, f'You refuse "{move}" without saying so.'))
    return Script(topic, [*answers[:-1], "n"], shown, replies=replies[:-1])


def _play_scripts() -> list[Script]:
    return [
        _play_script("one move", "white", "6 4 5 4"),
        _play_script("the colors take turns", "white", "6 4 5 4, 1 3 2 3, 7 5 4 2"),
        _play_script("Black starts", "black", "0 1 2 2, 7 6 5 5"),
        _play_script(
            "after a refused move the same player tries again", "white", "6 4 4 4, 6 3 5 3"
        ),
        _play_script("nobody moves twice", "white", "6 0 5 0, 6 1 5 1, 1 7 2 7"),
        _play_script(
            "bad moves change nothing", "white", "7 0 5 0, 7 3 6 3, 4 4 3 4, 9 0 8 0, 7 1 5 2"
        ),
        _play_script("text that is no move", "white", "hello, 6 4, 6 4 five 4, 6 4 5 4"),
    ]


def _boards_shown(script: Script, pages: list[str]) -> list[str]:
    """Each new board that was printed, told as the move that leads to it."""
    lines = [re.sub(r"row|[\s\d|:,'\[\]]", "", line) for line in "\n".join(pages).splitlines()]
    rows = [line for line in lines if re.fullmatch("[.KQRBNPkqrbnp]{8}", line)]
    boards = [tuple(rows[at : at + 8]) for at in range(0, len(rows) - 7, 8)]
    told = [
        "the starting position"
        if board == tuple(map("".join, Game().grid()))
        else "another position"
        for board in boards[:1]
    ]
    for before, after in pairwise(boards):
        changed = [(r, c) for r, c in CELLS if before[r][c] != after[r][c]]
        changed.sort(key=lambda cell: after[cell[0]][cell[1]] != ".")
        if (
            len(changed) == 2
            and after[changed[1][0]][changed[1][1]] == before[changed[0][0]][changed[0][1]]
        ):
            told.append("the position after {} {} {} {}".format(*changed[0], *changed[1]))
        elif changed:
            told.append("another position")
    return told


def validate_program(hints: list[str]) -> Dialogue:
    return Dialogue(
        "validate_program", "path", hints, scripts=_validate_scripts, results_in=_verdict_lines
    )


def capture_program(hints: list[str]) -> Dialogue:
    return Dialogue(
        "capture_program", "", hints, scripts=_capture_scripts, results_in=_listed_captures
    )


def play_program(hints: list[str]) -> Dialogue:
    return Dialogue("play_program", "", hints, scripts=_play_scripts, results_in=_boards_shown)
