"""Reading one game in PGN, or a bare list of moves: its tags, and the moves of its main line."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from chesskit.rules.colors import BLACK, WHITE, Color
from chesskit.rules.notation import INDEXES, MOVE_NUMBER, TYPESET
from chesskit.rules.paths import Move
from chesskit.rules.squares import tidy
from chesskit.wording import InputError, quote, require_small

USUAL_VARIANTS = ("", "standard", "from position", "chess", "normal")
TAG = r'\[\s*(?P<name>\w+)\s+"(?P<value>.{0,999}?)"\s*\]'
OPENING = re.compile(rf"[\s\ufeff]*(?:{TAG}|[{{%;]|Moves:|{MOVE_NUMBER.pattern})")
# In a list without tags, a semicolon that a move follows only separates the two.
SEPARATOR = re.compile(r";(?=[ \t]*(?:[0-9]|O-O|[A-Za-z]?[a-h]?[1-8]?x?[a-hA-H][1-8]))")
TOKEN = re.compile(
    rf"{TAG}|(?P<comment>\{{[^}}]*\}}|;.*|^%.*)|(?P<unclosed>\{{)"
    r"|(?P<words>\([QRBNqrbn]\)|[^][(){;%\n]+|(?s:.))",
    re.MULTILINE,
)
NUMBERS = re.compile(r"\b[0-9]+ ?[.)]+|(?:^| )[0-9]+(?= [A-Za-z])")
FIRST_NUMBER = re.compile(r" *([0-9]{1,9})(?= ?[.)]| [A-Za-z])([ .)]*)")
GLYPHS = re.compile(r"\$[0-9]+|[±∓⩲⩱∞□]|(?<= )(?:[+=]/?[-+=]|-/?\+|[=N])(?= |$)")
WHITE_WINS, BLACK_WINS, DRAW, UNFINISHED = RESULTS = "1-0", "0-1", "1/2-1/2", "*"
SPELLINGS = {
    WHITE_WINS: "1 ?[-:] ?0",
    BLACK_WINS: "0 ?[-:] ?1",
    DRAW: "(1.2|0[.,]5) ?[-:] ?(1.2|0[.,]5)",
}
REMARK = re.compile(r"[.!?+#]*|e\.p\.")
SEVERAL_GAMES = "This text goes on after the end of a game; give one game at a time."


class Pgn(NamedTuple):
    tags: dict[str, str]
    moves: Iterable[Move | str]
    result: str = UNFINISHED
    number: int | None = None  # that of the first move, if it has one
    first: Color | None = None  # whose move that number says it is


def starts_like_pgn(text: str) -> bool:
    return bool(OPENING.match(text))


def read_pgn(text: str) -> Pgn:
    """Comments, clocks, glyphs, variations and later move numbers are all left out."""
    require_small(text)
    if INDEXES.fullmatch(indexes := tidy(text).translate(TYPESET)):
        return Pgn({}, [indexes])
    text = re.sub("\r\n?", "\n", text).lstrip("\ufeff \t\n").removeprefix("Moves:")
    tags, line = _main_line(text if re.search(TAG, text) else SEPARATOR.sub(" ", text))
    if tags.get("Variant", "").lower() not in USUAL_VARIANTS:
        raise InputError(
            f"This is a game of {quote(tags['Variant'])}, which has other rules; "
            "choose a game of standard chess."
        )
    numbered = FIRST_NUMBER.match(line := _with_usual_results(line))
    line = GLYPHS.sub(" ", NUMBERS.sub(" ", line))
    words = [word for word in line.replace(",", " ").split() if not REMARK.fullmatch(word)]
    result = _with_usual_results(tags.get("Result", ""))
    while words and words[-1] in RESULTS:
        result = words.pop()
    if not set(RESULTS).isdisjoint(words):
        raise InputError(SEVERAL_GAMES)
    pgn = Pgn(tags, words, result if result in RESULTS else UNFINISHED)
    if not numbered:
        return pgn
    return pgn._replace(number=int(numbered[1]), first=BLACK if ".." in numbered[2] else WHITE)


def _with_usual_results(text: str) -> str:
    text = tidy(text).translate(TYPESET)
    for result, spelling in SPELLINGS.items():
        text = re.sub(rf"(?<![^ ,]){spelling}(?![^ ,])", result, text)
    return text


def _main_line(text: str) -> tuple[dict[str, str], str]:
    tags: dict[str, str] = {}
    kept: list[str] = []
    depth = 0  # how many variations are open
    for token in TOKEN.finditer(text):
        if token["name"]:
            if kept:
                raise InputError(SEVERAL_GAMES)
            tags[token["name"]] = token["value"]
        elif token["unclosed"]:
            raise InputError("A comment opens with { and never closes; add its }.")
        elif token[0] == "(" and kept:
            kept.append(" ")
            depth += 1
        elif depth:
            depth -= token[0] == ")"
        elif kept or (token["words"] or "").strip():
            kept.append(token["words"] or " ")
    if depth:
        raise InputError("A variation opens with ( and never closes; add its ).")
    return tags, "".join(kept)
