"""Lesson 6c: validating text, and asking again."""

import builtins

import chesskit as ck

from shared.aliases import Function, Mistake, Trial
from shared.moves import COLORS, SQUARES, square_name
from shared.texts import refused_square, why_no_square
from shared.words import worked_out

SQUARE_NAMES = [square_name(x, y) for x, y in SQUARES]
NO_SQUARES = ["i4", "d9", "d0", "a10", "4d", "dd", "44", "d", "4", "", "D4", "d4 ", "ab1", "d?"]
COLOR_WORDS = {word: color for color in COLORS for word in (color, color[0])}
COLOR_TEXTS = [*COLOR_WORDS, "green", "White", "B", " black ", "W ", "", "wh", "blue", "hit"]
COLOR_ANSWERS = [["white"], ["green", "b"], ["", "red", "7", "Black"]]
ROW_ANSWERS = [["5"], ["nine", "8", "7"], ["0", "3"]]
COMPLAINT = "<that the answer won't do>"


def parse_color(text: str) -> str | None:
    return COLOR_WORDS.get(text.strip().lower())


def parse_row_index(text: str) -> int | None:
    """Its 0 is a good answer, which catches `if not value` in place of `is None`."""
    return int(text) if text in list("01234567") else None


def _ask_until(question: str, parse: Function) -> object:
    while (value := parse(input(question))) is None:
        print(COMPLAINT)
    return value


def _with_questions_printed(function: Function, *arguments: object) -> object:
    """The checker's console keeps questions apart from what is printed, but here they count."""
    read = input

    def ask(question: object = "") -> str:
        if question:
            print(question)
        return read()

    vars(builtins)["input"] = ask
    try:
        return function(*arguments)
    finally:
        vars(builtins)["input"] = read


def _asks(trial: Trial) -> bool:
    return any(trial.arguments[0].strip() in line for line in trial.actual.printed)


def _asks_and_complains(trial: Trial) -> bool:
    """Any words will do for a complaint, and the question may be printed in any way."""
    rest = "".join(trial.actual.printed).replace(trial.arguments[0].strip(), "").strip(" >:")
    is_due = COMPLAINT in trial.expected.printed
    return (
        trial.actual.value == trial.expected.value and _asks(trial) and (bool(rest) or not is_due)
    )


def _typed(trial: Trial) -> list[str]:
    """The case's lines. Our solution's complaints tell how many bad ones come first."""
    parse, bad = trial.arguments[1], trial.expected.printed.count(COMPLAINT)
    scripts = COLOR_ANSWERS if parse is parse_color else ROW_ANSWERS
    return next(
        lines for lines in scripts if lines[bad:] and parse(lines[bad]) == trial.expected.value
    )


def _asking_symptom(trial: Trial) -> Mistake | None:
    if not _asks(trial):
        return "no_question", "The user is never shown the question that you were given."
    if trial.actual.value == trial.expected.value and COMPLAINT in trial.expected.printed:
        return "silent_refusal", "After a bad answer, print that it won't do and ask again."
    right, given, typed = trial.expected.value, trial.actual.value, _typed(trial)
    if given is None:
        sentence = "A loop must ask again after every bad answer, however many there are"
        return "gives_up", f"{sentence}, and then return what parse gave."
    if right == 0 and given == int(typed[-1]):
        return "refuses_zero", "parse gave 0, which is a good answer. Only None is not."
    if given != right and given in typed:
        return "not_parsed", "You return what was typed, and not what parse made of it."
    return None


def _square_symptom(trial: Trial) -> Mistake:
    return why_no_square(*trial.arguments) or refused_square(*trial.arguments)


def _color_symptom(trial: Trial) -> Mistake | None:
    [text] = trial.arguments
    if trial.expected is None:
        sentence = "Only white, w, black and b are colors, and the whole word must match."
        return "not_a_color", f"{sentence} For other text, return None."
    if trial.actual is not None:
        return "wrong_color", f"{text!r} stands for {trial.expected!r}, in full."
    if text != text.strip():
        return "spaces", "This text has spaces around its word, and that is fine."
    if text != text.lower():
        return "letter_case", "This text has a capital, and that is fine."
    return ("short_form", "One letter is enough for a color.") if len(text) == 1 else None


EXERCISES = [
    ck.exercise(
        "is_square",
        cases=lambda: [(text,) for text in ["d4", *NO_SQUARES, *SQUARE_NAMES]],
        hints=[
            "There are three questions: the length, the first character and the second.",
            'Ask about the length first. Then use in, with "abcdefgh" and with "12345678".',
        ],
        explain=_square_symptom,
    ),
    ck.exercise(
        "parse_color",
        cases=lambda: [(text,) for text in COLOR_TEXTS],
        hints=[
            'Each side of an or must be a whole question. "w" by itself always counts as true.',
            'word in ["white", "w"] asks both at once. Spaces around the word need strip.',
        ],
        explain=_color_symptom,
    ),
    ck.exercise(
        "ask_until",
        _ask_until,
        cases=[("Who starts? ", parse_color)] * 3 + [("Which row, 0 to 7? ", parse_row_index)] * 3,
        typed=COLOR_ANSWERS + ROW_ANSWERS,
        hints=[
            "Start from ask_rank. Which two things in it are now parameters?",
            "Inside the loop, call parse on what input(question) gives.",
            "Test the result with is not None, because 0 can be a good answer too.",
        ],
        call=_with_questions_printed,
        compare=["value", "printed"],
        judge=_asks_and_complains,
        explain=_asking_symptom,
        show_call=lambda question, parse: f"ask_until({question!r}, {parse.__name__})",
    ),
]

WARM_UPS = [
    ck.exercise(
        "is_knight_move",
        cases=["Nf3", "e4", "", "N", "e8N", "nf3", "Bc4"],
        explain=worked_out(
            lambda text: (
                f"Only a capital N at index 0 counts, and this text starts with {text[:1]!r}."
            )
        ),
        hints=[
            "Ask first whether the length is more than 0.",
            'After and, compare text[0] with "N".',
        ],
    ),
    ck.exercise(
        "rank_or_one",
        cases=["7", "nine", "1", "", "9"],
        explain=worked_out(
            lambda text: "Give what parse_rank(text) returns. Only if that is None, give 1."
        ),
        hints=["Store parse_rank(text) in a variable, and ask whether that is None."],
    ),
]
