"""A widget that is drawn by a script of ours."""

import anywidget
import ipywidgets as widgets
import traitlets

from chesskit.html import asset


class Scripted(widgets.Widget):  # type: ignore[misc]
    """It holds the state and gets the messages. Its `face` goes in the layout, and runs the script.

    anywidget drops every message to a model whose script took over 2 s to load, as it can on a busy
    machine. A plain widget has no such limit, so nothing is ever sent to the face.
    """

    def __init__(self, script: str, style: str = "", **state: object) -> None:
        super().__init__(**state)
        script += asset(__package__, "scripted.js")
        self.face = _Face(_esm=script, _css=style, state_id=self.model_id)
        self.face.state = self


class _Face(anywidget.AnyWidget):
    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    state_id = traitlets.Unicode().tag(sync=True)
    state: Scripted  # so that closing a panel finds it
