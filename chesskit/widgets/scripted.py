"""A widget that is drawn by a script of ours, and what stands in for it in a saved notebook."""

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.display import publish_display_data

from chesskit.html import asset

# A saved notebook outlives its kernel, and JupyterLab then says "model not found" in place of the
# widget. The next output is hidden until that happens, and then takes the message's place.
_DEAD = ".jp-OutputArea-child:has(> .jp-OutputArea-output.jupyter-widgets)"
STAND_IN_STYLE = (
    f"<style>{_DEAD}:has(+ * .chesskit-stand-in) {{ display: none }} "
    f"{_DEAD} + * .chesskit-stand-in {{ display: block !important }}</style>"
)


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


def publish_stand_in(html: str) -> None:
    """For the widget that was just shown."""
    page = f'{STAND_IN_STYLE}<div class="chesskit-stand-in" style="display: none">{html}</div>'
    publish_display_data({"text/html": page})
