"""Sending a Result between processes. It holds no HTML, so a child can't put scripts in a page."""

from dataclasses import replace
from typing import Any

from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.judge.records import Clause, Drawn, Picture
from chesskit.teaching.checker.report.parts import LARGE, SMALL, Line, Listing, Note, Report
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.checker.run.source import Place
from chesskit.teaching.checker.subject import subject

TUPLES = Clause, Drawn, Line, Listing, Note, Picture, Place
INLINE = "data:image/"


def portable(result: Result, with_images: bool) -> dict[str, Any]:
    def drawn(part: Any, size: int) -> Any:
        image = subject().image(part.drawing, size) if with_images else ""
        words = subject().legend(part.drawing), subject().as_text(part.drawing)
        return part._replace(drawing=Drawn(image, *words))

    report = replace(
        result._report,
        stepper=None,
        more_help="",
        pictures=[drawn(each, LARGE) for each in result._report.pictures],
        clauses=[drawn(each, SMALL) for each in result._report.clauses],
    )
    # Requirements that fail together share one Result. Keep it shared, so it is shown once.
    parts = {id(part): part for part in result._parts.values()}
    names = {key: [n for n, part in result._parts.items() if id(part) == key] for key in parts}
    shared = [(names[key], portable(part, with_images)) for key, part in parts.items()]
    return vars(result) | {"_report": vars(report), "_parts": shared}


def restored(record: dict[str, Any]) -> Result:
    """Rebuild a Result from what `portable` gave. A malformed record may raise any error."""
    report = Report(**record["_report"] | {"stepper": None})
    parts: dict[str, Result] = {}
    for names, part in record["_parts"]:
        parts |= dict.fromkeys(names, restored(part))
    drawn: list[Any] = [*report.pictures, *report.clauses]
    for drawing in (each.drawing for each in drawn):
        if type(drawing) is not Drawn or not (drawing.image or INLINE).startswith(INLINE):
            raise ValueError("a picture must hold its own image")
    status = Status(record["status"])
    return Result(**record | dict[str, Any](status=status, _report=report, _parts=parts))
