"""This file imports chesskit's private modules, which may change, so it is no example to copy.

It checks the three projects' programs: what is typed, and what a lesson asks beyond the assignment.
"""

import re
import unicodedata
from functools import partial
from itertools import accumulate, zip_longest

import chesskit as ck
from chesskit.assignments.captures import Setup
from chesskit.assignments.lone_piece import judge_alone
from chesskit.assignments.piece_file import parse
from chesskit.assignments.worksheet import make_worksheet
from chesskit.rules.colors import BLACK, OPPONENT, WHITE, Color
from chesskit.rules.paths import Move
from chesskit.rules.squares import parse_square, square_from_indexes
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.records import Mistake
from chesskit.teaching.programs.boards import START_BOARD, letter_view
from chesskit.teaching.programs.dialogue import Dialogue, Script, ending_fault, is_silent
from chesskit.teaching.programs.judges import (
    Plan,
    Puzzle,
    judge_captures,
    judge_moves,
    judge_verdicts,
    mentions,
    read_verdicts,
    wrong_board,
)
from chesskit.teaching.programs.transcript import (
    NAME,
    NO,
    Transcript,
    lines_of,
    prompt_in,
    says,
    shape,
)
from chesskit.wording import InputError, shorten

from shared.files import FILES, with_file

VERDICT = re.compile(r"[A-Z][a-z]+ at [A-Z], \d+ can (NOT )?move to [A-Z], \d+")
GOING_ON = r"go on|continue|keep playing|\by(es)?/no?\b"
# A color that is said to be on move, and not to have been.
ON_MOVE = (
    r"(?<!not )(?<!was )(?<!of )(?<!after )\b{0}('?s turn| to (move|play))\b"
    r"(?! (is |has |was )?(over|end|done|finish|complet))|(?<!last )\bturn\W+{0}\W*$"
)


def _judge_validate(question: Puzzle, run: Transcript) -> Mistake | None:
    wanted = [str(judge_alone(placed, question.target)) for placed in question.pieces]
    lines = lines_of("\n".join(run.replies[1:]))
    exact = [line for line in lines if VERDICT.fullmatch(line)]
    if ending := ending_fault(run, 1, is_done=exact == wanted):
        return ending
    if exact == wanted:
        return None
    if not lines:
        sentence = "Your program prints nothing after the target. Show each verdict with print."
        return Mistake("prints_nothing", sentence)
    if any(says(r"\{.*\}.*\bmove", line) for line in lines):
        sentence = "The braces are printed as they are. An f-string needs an f before its quotes."
        return Mistake("braces_printed", sentence)
    near = [line for line in lines if says(rf"^\W*({NAME.pattern})\b.*\bcan.*move\sto", line)]
    if not near:
        return Mistake("no_verdict", f'No line that your program prints is like "{wanted[0]}".')
    verdicts = read_verdicts(question, "\n".join(near))
    fault = judge_verdicts(question, run, verdicts)
    if fault and (fault.pictures or len(near) < len(wanted)):
        return fault
    return next(
        Mistake("wording", _contrast(due, line))
        for due, line in zip_longest(wanted, near, fillvalue="")
        if due != line
    )


def _contrast(due: str, line: str) -> str:
    if not due or not line:
        return (
            f'This verdict is {"missing" if due else "one too many"}: "{shorten(due or line, 80)}".'
        )
    odd = {c: f"<{unicodedata.name(c, ascii(c)).lower()}>" for c in line if not " " <= c <= "~"}
    shown = shorten("".join(odd.get(letter, letter) for letter in line), 200)
    return f'This line should read "{due}", not "{shown}".'


def _validate_script(topic: str, text: str, target: str) -> Script:
    puzzle = Puzzle(parse(text.encode(), "the file").pieces, parse_square(target))
    return Script(topic, [target], partial(_judge_validate, puzzle), text)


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
    return [_validate_script(*plan) for plan in plans]


def _judge_capture(setup: Setup, complaints: list[str], run: Transcript) -> Mistake | None:
    page, words = run.replies[-1], {black: str(black) for black in setup.black}
    named = set(re.findall(rf"(?:{NAME.pattern}) at [a-h][1-8]\b", page.lower())) - {
        str(setup.white)
    }
    if ending := ending_fault(run, len(complaints), is_done=bool(named) or says(NO, page)):
        return ending
    # A line that names a piece is a capture, unless the program also lists what is safe.
    fault = judge_captures(setup, mentions(words, page, no="$^"))
    if fault and judge_captures(setup, mentions(words, page)):
        form = "" if named else " Print each capture in this form: pawn at c6."
        return fault._replace(sentence=fault.sentence + form)
    if strangers := sorted(named - set(words.values())):
        return Mistake("extra_capture", f"Your program lists a {strangers[0]}, but none is there.")
    if setup.capturable() and says("no captures", page):
        return Mistake("none_and_some", 'Your program prints "No captures" beside real ones.')
    if not setup.capturable() and not says(NO, page):
        return Mistake("no_result", 'When nothing can be captured, say so with "No captures".')
    unsaid = [c for at, c in enumerate(complaints[:-1], start=1) if c and is_silent(run, at)]
    return Mistake("says_nothing", unsaid[0]) if unsaid else _same_reply(complaints, run)


def _same_reply(complaints: list[str], run: Transcript) -> Mistake | None:
    """Any words will do, but a user must be able to tell an added piece from a refused one."""
    replies = [{*lines_of(reply)} for reply in run.replies[1:]]
    steps = list(zip(run.typed, complaints[:-1], replies, strict=False))
    for entry, complaint, reply in steps:
        is_like_a_refusal = any("refuse" in other and reply == its for _, other, its in steps)
        if "confirm" in complaint and is_like_a_refusal:
            sentence = f'"{entry}" is a good entry, but it gets the same reply as a refused one.'
            return Mistake("refuses_good_entry", f"{sentence} Is it added twice?")
    return None


def _capture_script(topic: str, typed: str) -> Script:
    """The right results come from giving the same entries to our own assignment."""
    entries, setup, complaints = typed.split(", "), None, []
    for entry in entries:
        try:
            setup = setup.with_black(entry) if setup else Setup.start(entry)
            complaints.append(f'Your program does not confirm "{entry}".' if setup.black else "")
        except InputError:
            complaints.append(f'Your program must refuse "{entry}" and say so, but says nothing.')
    assert setup
    return Script(topic, entries, partial(_judge_capture, setup, complaints))


def _capture_scripts() -> list[Script]:
    crowd = ", ".join(f"pawn {file}{rank}" for rank in (8, 6) for file in "abcdfghe")
    plans = {
        "one capture": "knight d4, pawn c6, rook a1, done",
        "nothing to capture": "pawn e2, rook e3, done",
        "two captures": "pawn e4, knight d5, queen f5, bishop d3, done",
        "a piece in the way": "rook a1, queen a8, pawn a4, bishop h1, done",
        "a bad white piece is asked for again": "dragon d4, knight d9, knight d4, pawn e6, done",
        "bad entries are refused": "rook a4, pawn c4, nite a6, pawn a10, king a7, done",
        "a square in use is refused": "knight d4, pawn c6, rook c6, queen d4, done",
        "done before any black piece is refused": "bishop c1, done, pawn h6, done",
        "entry stops by itself at 16": f"knight d4, {crowd}",
        "a refused entry is not one of the 16": f"knight d4, pawn d4, {crowd}",
    }
    return [_capture_script(*plan) for plan in plans.items()]


def _judge_play(plan: Plan, lines: list[list[str]], run: Transcript) -> Mistake | None:
    fault = _game_fault(plan, lines, run)
    is_same = len(run.prompts) > 1 and shape(run.prompts[0]) == shape(run.prompts[1]) != ""
    asks_color = says("colou?r|start|first|begin|side|who|white.*black", prompt_in(run.replies[0]))
    if fault and not asks_color and (is_same or letter_view(run.replies[0])):
        return Mistake(
            "no_first_question", "Your program must first ask which color starts.", step=0
        )
    return fault


def _game_fault(plan: Plan, lines: list[list[str]], run: Transcript) -> Mistake | None:
    pages = run.pages
    if not (view := letter_view(pages[0])):
        form = 'Print 8 lines of 8 letters, with "." for an empty square.'
        return Mistake("no_board", f"No board was found before the first move. {form}", step=0)
    if (start := view.read(pages[0])[-1]) != view.draw(START_BOARD):
        return wrong_board(view, start, START_BOARD, "at the start")
    if fault := judge_moves(plan, run, view) or ending_fault(run, 1 + sum(map(len, lines))):
        return _fault_at_a_refusal(plan, lines, pages[1 : fault.step]) or fault
    if fault := _turn_fault(run.replies[1], plan.first, "Before the first move", 0):
        return fault
    for step, (position, _, is_legal) in enumerate(plan.steps(), start=1):
        text, *more = lines[step - 1]
        if not is_legal and is_silent(run, run.steps[step - 1]):
            return Mistake("says_nothing", f'Your program refuses "{text}" in silence.', step=step)
        turn = OPPONENT[position.turn] if is_legal else position.turn
        if fault := _turn_fault(pages[step], turn, f'After "{text}"', step, is_due=more == [""]):
            return fault
    return None


def _fault_at_a_refusal(plan: Plan, lines: list[list[str]], pages: list[str]) -> Mistake | None:
    """Going on after a refused move upsets all that is typed later, so it is the first fault."""
    steps = zip(plan.steps(), lines, pages, strict=False)
    for step, ((position, _, is_legal), [text, *_], page) in enumerate(steps, start=1):
        if is_legal:
            continue
        when = f'After "{text}", which is no legal move,'
        if fault := _turn_fault(page, position.turn, when, step, is_due=False):
            return fault
        if says(GOING_ON, prompt_in(page)):
            sentence = f"{when} ask for another move at once, and not whether to go on."
            return Mistake("asks_to_go_on", sentence, step=step)
    return None


def _turn_fault(
    page: str, turn: Color, when: str, step: int, is_due: bool = True
) -> Mistake | None:
    if any(says(ON_MOVE.format(OPPONENT[turn]), line) for line in lines_of(page)):
        sentence = f"{when} it is {turn}'s turn, but your program names {OPPONENT[turn]}."
        return Mistake("wrong_turn", sentence, step=step)
    if is_due and not says(turn, page):
        return Mistake("turn_not_named", f"{when}, say that it is {turn}'s turn.", step=step)
    return None


def _move_in(text: str) -> Move | None:
    if not re.fullmatch(r"\d \d \d \d", text):
        return None
    r1, c1, r2, c2 = map(int, text.split())
    return Move(square_from_indexes(r1, c1), square_from_indexes(r2, c2))


def _play_script(topic: str, first: Color, typed: str) -> Script:
    """After each good move the player presses Enter to go on, and after the last types n."""
    texts = typed.split(", ")
    plan = Plan(first, [_move_in(text) for text in texts])
    lines = [[text, *[""] * step[2]] for text, step in zip(texts, plan.steps(), strict=True)]
    lines[-1][-1] = "n"
    every_line = [first, *(line for step in lines for line in step)]
    steps = tuple(accumulate([2, *map(len, lines[:-1])]))
    return Script(topic, every_line, partial(_judge_play, plan, lines), steps=steps)


def _play_scripts() -> list[Script]:
    return [
        _play_script("one move", WHITE, "6 4 5 4"),
        _play_script("the colors take turns", WHITE, "6 4 5 4, 1 3 2 3, 7 5 4 2"),
        _play_script("Black starts", BLACK, "0 1 2 2, 7 6 5 5"),
        _play_script("after a refusal the same player tries again", WHITE, "6 4 4 4, 6 3 5 3"),
        _play_script("nobody moves twice", WHITE, "6 0 5 0, 6 1 5 1, 1 7 2 7"),
        _play_script("bad moves", WHITE, "7 0 5 0, 7 3 6 3, 4 4 3 4, 9 0 8 0, 7 1 5 2"),
        _play_script("text that is no move", WHITE, "hello, 6 4, 6 4 five 4, 6 4 5, 6 4 5 4"),
        _play_script("too many numbers", WHITE, "6 3 5 3 1, 6 4 5 4"),
    ]


def validate_program(hints: list[str]) -> Exercise:
    return ck.exercise(
        "validate_program", cases=_validate_scripts, hints=hints, judge=Dialogue, call=with_file
    )


def capture_program(hints: list[str]) -> Exercise:
    return ck.exercise("capture_program", cases=_capture_scripts, hints=hints, judge=Dialogue)


def play_program(hints: list[str]) -> Exercise:
    return ck.exercise("play_program", cases=_play_scripts, hints=hints, judge=Dialogue)
