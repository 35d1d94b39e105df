"""The error for input we can't understand, and helpers for wording it."""

from collections.abc import Iterable

LONGEST_QUOTE = 40
SIZE_LIMIT = 1024 * 1024


class InputError(ValueError):
    """Input that can't be understood. The message names the cause and the cure."""

    def _render_traceback_(self) -> list[str]:
        # Jupyter shows this in place of a traceback through code the learner didn't write.
        return [f"{type(self).__name__}: {self}"]


def require_small(text: str) -> None:
    if len(text[: SIZE_LIMIT + 1].encode(errors="replace")) > SIZE_LIMIT:
        raise InputError("This text is larger than the limit of 1 MB; give one game or position.")


def shorten(text: str, limit: int = LONGEST_QUOTE) -> str:
    """Make a user's text fit for a message: short, and with nothing that steers a terminal."""
    start = "".join(letter if letter.isprintable() else " " for letter in text[:limit])
    return start + "..." if len(text) > limit else start


def quote(value: object) -> str:
    return f'"{shorten(value)}"' if isinstance(value, str) else shorten(repr(value))


def file_label(path: object) -> str:
    """A file's name for messages, which keeps the end of a long path."""
    name = str(path)
    return f'"{"..." if len(name) > 100 else ""}{shorten(name[-100:], 100)}"'


def listing(items: Iterable[object], last_word: str = "and") -> str:
    """Join items as a sentence does: "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last_word} {words[-1]}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def nearest(word: object, choices: Iterable[str]) -> str | None:
    """The choice that `word` is probably a misspelling of."""
    from difflib import get_close_matches  # only a mistake pays for this import

    spellings = {choice.lower(): choice for choice in choices}
    matches = get_close_matches(str(word).lower()[:LONGEST_QUOTE], spellings, n=1, cutoff=0.65)
    return spellings[matches[0]] if matches else None


def did_you_mean(word: object, choices: Iterable[str]) -> str | None:
    match = nearest(word, choices)
    return match and f"did you mean {match}?"


def unknown(word: object, what: str, choices: Iterable[str]) -> InputError:
    """The error for a word that is none of the choices."""
    choices = list(choices)
    cure = did_you_mean(word, choices) or f"choose {listing(choices, 'or')}."
    return InputError(f"{quote(word)} is not a {what}; {cure}")
