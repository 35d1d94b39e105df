"""A result as HTML. It needs no kernel and no network, so it also serves as a page to keep."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Number, Operator, String

from chesskit.checking.report import Line, Listing, Note, shortened
from chesskit.checking.result import Result
from chesskit.drawing.diagram import Diagram
from chesskit.drawing.notebook import as_html, picture

MEANINGS = {
    "reachable": "dot: right",
    "extra": "cross: wrongly allowed",
    "missed": "question mark: missed",
    "blame": "warning sign: differs",
}
TOKEN_CLASSES: dict[Any, str] = {
    Keyword: "k",
    Operator.Word: "k",
    String: "s",
    Number: "n",
    Comment: "c",
}
_LEXER = PythonLexer()


def report_html(result: Result) -> str:
    """One report. Any number may share a page, with `style()` once before them."""
    return template("report.html").render(result=result, report=result._report)


def listings_html(listings: Sequence[Listing]) -> str:
    """The learner's code with its values, without the rest of a report."""
    macros: Any = template("code.html").module
    return f'<div class="ck-report ck-bare">{macros.code(listings, 20)}</div>'


@cache
def style() -> str:
    return f"<style>{asset('report.css')}</style>"


def asset(name: str) -> str:
    return (files("chesskit.checking") / "templates" / name).read_text(encoding="utf-8")


def template(name: str) -> jinja2.Template:
    return _environment().get_template(name)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(asset),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {
        "text": lambda text: Markup(as_html(text)),
        "python": highlight,
        "parts": _parts,
        "shortened": shortened,
        "png": _png,
        "legend": _legend,
    }
    return environment


def highlight(code: str) -> Markup:
    spans = []
    for _, token, text in _LEXER.get_tokens_unprocessed(code):
        name = next((name for kind, name in TOKEN_CLASSES.items() if token in kind), None)
        spans.append(f'<span class="ck-{name}">{as_html(text)}</span>' if name else as_html(text))
    return Markup("".join(spans))


def _parts(line: Line) -> Iterator[tuple[str, Note | None]]:
    """The line in pieces, each with the note that belongs under it."""
    done = len(line.text) - len(line.text.lstrip())
    for note in line.notes:
        yield line.text[done : note.start], None
        yield line.text[note.start : note.end], note
        done = note.end
    yield line.text[done:], None


def _png(diagram: Diagram, square_pixels: int) -> str:
    data, _ = picture(diagram, pixels=square_pixels)
    return f"data:image/png;base64,{data['image/png']}"


def _legend(diagram: Diagram) -> str:
    return "; ".join(meaning for mark, meaning in MEANINGS.items() if mark in diagram.marks)
