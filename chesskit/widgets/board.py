"""The live board. Tiles are sent once; a change sends only which tiles lie where."""

import time
from collections.abc import Iterable
from typing import Any

import traitlets

from chesskit.drawing.diagram import MARKS, Diagram, marks_on, squares_that_differ
from chesskit.drawing.mosaic import tile_svg
from chesskit.drawing.tiles import DARK, FRAME, LIGHT, TILED_MARKS, tiles_on
from chesskit.html import asset
from chesskit.rules.pieces import Kind, pieces_by_letter
from chesskit.rules.squares import SQUARES, Square
from chesskit.widgets.scene import Scene
from chesskit.widgets.scripted import Scripted
from chesskit.wording import SIZE_LIMIT

Json = dict[str, Any]
SCRIPTS = "gestures.js", "controls.js", "caption.js", "table.js", "board.js"  # joined as one module


class LiveBoard(Scripted):
    colors = traitlets.Dict({"light": LIGHT, "dark": DARK, "frame": FRAME}).tag(sync=True)
    # More text or a larger file could cut the link to the kernel. This much is enough to refuse.
    most_to_send = traitlets.Int(SIZE_LIMIT + 1).tag(sync=True)
    tiles = traitlets.Dict().tag(sync=True)
    tray = traitlets.Dict().tag(sync=True)  # the name of each piece that can be put on, by letter
    # A dragged piece "moves" by the rules or is "placed" anywhere. If "edited", it can be removed.
    drags = traitlets.Unicode().tag(sync=True)
    controls = traitlets.List(traitlets.Unicode()).tag(sync=True)  # the ids of their models
    table = traitlets.Dict().tag(sync=True)  # one page of the table below the board, if it has one
    takes_focus = traitlets.Bool(False).tag(sync=True)
    # While this is on, the browser sends a tick a moment after each view. A loop in Python would
    # keep the kernel from hearing the button that ends it.
    ticks = traitlets.Bool(False).tag(sync=True)
    # The board and its words travel together: one message for each change.
    view = traitlets.Dict().tag(sync=True)
    # What each square would show follows in a second message, so the first never waits for it.
    ahead = traitlets.Dict().tag(sync=True)

    def __init__(self, kinds: Iterable[Kind], drags: str) -> None:
        tiles = {name: tile_svg(name) for name in [*TILED_MARKS, *pieces_by_letter(kinds)]}
        script, style = asset(__package__, *SCRIPTS), asset(__package__, "panel.css")
        super().__init__(script, style, tiles=tiles, drags=drags)
        self.is_flipped = False
        self.seen = 0  # the stamp of the browser's latest message

    def add_tiles(self, kinds: Iterable[Kind]) -> None:
        self.tiles = self.tiles | {letter: tile_svg(letter) for letter in pieces_by_letter(kinds)}

    def flip(self) -> None:
        self.is_flipped = not self.is_flipped

    def show(self, scene: Scene, problem: str) -> None:
        self.view = _whole(scene) | {
            "serial": self.view.get("serial", 0) + 1,  # even an unchanged view is an answer
            "seen": self.seen,
            "flip": self.is_flipped,
            "problem": problem,
            "exports": list(map(list, scene.exports)),
        }

    def send_ahead(self, scene: Scene) -> None:
        time.sleep(0.001)  # lets the kernel's other thread send the view first
        base = _whole(scene)
        entries: dict[str, Json] = {}
        for square in SQUARES:
            entry = entries[str(square)] = {}
            if answer := scene.answer(square):
                entry["tone"] = answer.tone
                entry["blame"] = list(map(str, answer.marks.get("blame", ())))
                answered = scene.with_answer(answer)._replace(target=square)
                entry["answer"] = _changes(scene, base, answered)
            if following := scene.after_click(square):
                entry["click"] = _changes(scene, base, following.answered())
        self.ahead = {"serial": self.view["serial"], "base": base, "squares": entries}


def _whole(scene: Scene) -> Json:
    in_use = set(scene.diagram.pieces).union(*scene.diagram.marks.values())
    return _words(scene) | {"squares": _squares(scene.diagram, in_use)}


def _changes(scene: Scene, base: Json, other: Scene) -> Json:
    """How `other` differs from the scene. A note that both have is given by its index."""
    words, known = _words(other), base["notes"]
    changes = {key: value for key, value in words.items() if value != base[key]}
    changes["notes"] = [known.index(n) if n in known else n for n in words["notes"]]
    differing = squares_that_differ(scene.diagram, other.diagram)
    return changes | {"squares": _squares(other.diagram, differing)}


def _words(scene: Scene) -> Json:
    faults = "\n".join(filter(None, scene.faults))
    return {
        "faults": faults,
        "headline": scene.headline,
        "tone": "plain" if faults and scene.tone == "yes" else scene.tone,  # green says all is well
        "notes": [note for note in scene.notes if note],
        "hint": scene.hint,
        "target": str(scene.target or ""),
        "held": str(scene.held or ""),
        "placing": scene.is_placing,
        "busy": scene.is_busy,
    }


def _squares(diagram: Diagram, squares: Iterable[Square]) -> Json:
    return {str(s): [tiles_on(diagram, s), _describe(diagram, s)] for s in squares}


def _describe(diagram: Diagram, square: Square) -> str:
    piece = [str(diagram.pieces[square])] if square in diagram.pieces else []
    marks = [MARKS[mark].words for mark in marks_on(diagram, square)]
    return ", ".join([str(square), *piece, *marks])
