"""A report as HTML. It needs no kernel and no network, so it also serves as a page to keep."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from markupsafe import Markup
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Number, Operator, String

from chesskit.html import as_html, asset, render, templates
from chesskit.teaching.checker.judge.records import Drawn
from chesskit.teaching.checker.report.parts import (
    LARGE,
    SMALL,
    Line,
    Listing,
    Note,
    Report,
    shortened,
)
from chesskit.teaching.checker.subject import subject

TOKEN_CLASSES: dict[Any, str] = {
    Keyword: "k",
    Operator.Word: "k",
    String: "s",
    Number: "n",
    Comment: "c",
}
_LEXER = PythonLexer()


def report_html(report: Report, status: str, diagnosis: str | None, fix: str | None) -> str:
    """Render one report. A page may hold several, and needs `style()` once before them."""
    values = {"status": status, "diagnosis": diagnosis, "fix": fix}
    drawing = {"image": _image, "legend": _legend, "LARGE": LARGE, "SMALL": SMALL}
    return render(__package__, "report.html", report=report, **drawing, **values)


def _image(drawing: Any, size: int) -> str:
    return drawing.image if isinstance(drawing, Drawn) else subject().image(drawing, size)


def _legend(drawing: Any) -> str:
    return drawing.legend if isinstance(drawing, Drawn) else subject().legend(drawing)


def listings_html(listings: Sequence[Listing]) -> str:
    """The learner's code with its values, without the rest of a report."""
    macros: Any = templates(__package__).get_template("code.html").module
    return f'<div class="ck-report ck-bare">{macros.code(listings, 20)}</div>'


def stepper_html(**values: object) -> str:
    script = asset(__package__, "templates/stepper.js")
    return render(__package__, "stepper.html", script=script, **values)


@cache
def style() -> str:
    return f"<style>{asset(__package__, 'templates/report.css')}</style>"


def highlight(code: str) -> Markup:
    spans = []
    for _, token, text in _LEXER.get_tokens_unprocessed(code):
        name = next((name for kind, name in TOKEN_CLASSES.items() if token in kind), None)
        spans.append(f'<span class="ck-{name}">{as_html(text)}</span>' if name else as_html(text))
    return Markup("".join(spans))


def _parts(line: Line) -> Iterator[tuple[str, Note | None]]:
    """Split a line into pieces, each with the note that belongs under it."""
    done = len(line.text) - len(line.text.lstrip())
    for note in line.notes:
        yield line.text[done : note.start], None
        yield line.text[note.start : note.end], note
        done = note.end
    yield line.text[done:], None


templates(__package__).filters |= {"python": highlight, "parts": _parts, "shortened": shortened}
