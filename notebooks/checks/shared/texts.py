"""Why some text is not what a learner's function took it for."""

from shared.aliases import Mistake


def why_no_square(text: str) -> Mistake | None:
    if len(text) != 2:
        return "wrong_length", f"A square has 2 characters, and {text!r} has {len(text)}."
    if text[0] not in "abcdefgh":
        return "wrong_letter", f"{text[0]!r} is not one of the small letters a to h."
    if text[1] not in "12345678":
        return "wrong_digit", f"{text[1]!r} is not one of the digits 1 to 8."
    return None


def refused_square(text: str) -> Mistake:
    sentence = f"{text} is a square: it has a letter from a to h, and then a digit from 1 to 8."
    return "refuses_square", sentence
