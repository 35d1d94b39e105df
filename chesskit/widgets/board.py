"""The live board. Tiles are sent once; a change sends only which tiles lie where."""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import Literal, NamedTuple

import anywidget
import traitlets

from chesskit.drawing import shapes
from chesskit.drawing.diagram import MARKS, Diagram, marks_on
from chesskit.drawing.tiles import tile_svg
from chesskit.rules.pieces import Kind, pieces_by_letter
from chesskit.rules.squares import Square


def asset(name: str) -> str:
    return files("chesskit.widgets").joinpath(name).read_text(encoding="utf-8")


class Scene(NamedTuple):
    """All that a panel shows besides its controls. Every text is shown as plain text."""

    diagram: Diagram
    headline: str
    notes: Sequence[str] = ()
    hint: str = ""
    tone: Literal["yes", "no", "plain"] = "plain"
    flip: bool = False


class LiveBoard(anywidget.AnyWidget):
    _esm = asset("board.js")
    _css = asset("panel.css")

    colors = traitlets.Dict(
        {"light": shapes.LIGHT, "dark": shapes.DARK, "frame": shapes.FRAME}
    ).tag(sync=True)
    tiles = traitlets.Dict().tag(sync=True)
    # The board and its words travel together: one message for each change.
    view = traitlets.Dict().tag(sync=True)

    def __init__(self, kinds: Iterable[Kind]) -> None:
        names = [*shapes.TILED_MARKS, *pieces_by_letter(kinds)]
        super().__init__(tiles={name: tile_svg(name) for name in names})

    def show(self, scene: Scene, problem: str) -> None:
        diagram = scene.diagram
        in_use = set(diagram.pieces).union(*diagram.marks.values())
        self.view = {
            "serial": self.view.get("serial", 0) + 1,  # even an unchanged view is an answer
            "squares": {
                str(square): [shapes.tiles_on(diagram, square), _describe(diagram, square)]
                for square in in_use
            },
            "flip": scene.flip,
            "headline": scene.headline,
            "tone": scene.tone,
            "notes": [note for note in scene.notes if note],
            "hint": scene.hint,
            "problem": problem,
        }


def _describe(diagram: Diagram, square: Square) -> str:
    piece = [str(diagram.pieces[square])] if square in diagram.pieces else []
    return ", ".join([str(square), *piece, *(MARKS[mark] for mark in marks_on(diagram, square))])
