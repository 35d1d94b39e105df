"""Explanations of why code was wrong. Each is shown only if its edit has fixed the code."""

from chesskit.teaching.checker.judge.records import Mistake

NEGATIVE = Mistake(
    "negative_difference",
    "A difference is negative in one of the two directions, and the code does not allow for that.",
)
SIGN_MATTERS = Mistake("sign_dropped", "abs throws the sign away, and here the sign matters.")
EXACT_TEXT = Mistake(
    "exact_text", "Two pieces of text are equal only if they match exactly, in capitals and spaces."
)
NEEDLESS_QUOTES = Mistake("needless_quotes", "With quotes around it, anything is just text.")
NOT_AN_F_STRING = Mistake("not_an_f_string", "Only an f-string fills in what is in its braces.")
PRECEDENCE = Mistake(
    "precedence",
    "Python does not group that line the way you meant. Parentheses say what to work out first.",
)
BARE_VALUE = Mistake(
    "bare_value",
    'Each side of "and" or "or" is a question of its own. A bare value there is not compared '
    "with anything: it just counts as true or false.",
)
AFTER_RETURN = Mistake("after_return", "A return ends the function, so the line below never runs.")
LOOSE_PAIR = Mistake(
    "loose_pair", "Without parentheses of their own, two values are two arguments, not one pair."
)
OUTER_VARIABLE = Mistake(
    "outer_variable",
    "That line uses a variable from outside the function, where it needs one of its own.",
)
SEPARATE_IF = Mistake(
    "separate_if",
    "Each if starts a new choice, and is tested even after an earlier one was true. "
    "An elif or an else belongs only to the if above it.",
)
SIGN_AFTER_EQUALS = Mistake(
    "sign_after_equals",
    "=+ and =- only store a number with a sign. To add or subtract, the sign comes first.",
)
AFTER_THE_LOOP = Mistake(
    "after_the_loop", "A line that is not indented under a loop runs just once, after the loop."
)
AND_OR = Mistake("and_or", 'With "or", one true side is enough. With "and", both must be true.')
IDENTITY = Mistake(
    "identity", '"is" asks whether two things are one object, not if they are equal.'
)
BIT_OPERATOR = Mistake("bit_operator", "In Python, &, | and ^ work on the bits of numbers.")


def misspelling(typed: str, meant: str) -> Mistake:
    return Mistake("misspelled", f"Is {typed} meant to be {meant}?")


def of_operator(old: str, new: str) -> Mistake | None:
    if {old, new} == {"and", "or"}:
        return AND_OR
    if (old, new) in [("is", "=="), ("is not", "!=")]:
        return IDENTITY
    return BIT_OPERATOR if old in ("&", "|", "^") and new in ("and", "or", "**") else None
