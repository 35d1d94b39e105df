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
    """A widget that holds a script's state and gets its messages. Its `face` runs the script.

    anywidget drops every message to a model whose script took over 2 s to load, as it can on a busy
    machine. A plain widget has no such limit, so nothing is ever sent to the face. The script finds
    this widget through `widget_manager`, since anywidget's own API reaches no plain widget.
    """

    def __init__(self, script: str, style: str = "", **state: object) -> None:
        super().__init__(**state)
        script += asset(__package__, "scripted.js")
        self.face = _Face(_esm=script, _css=style, state_id=self.model_id)


class _Face(anywidget.AnyWidget):
    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    state_id = traitlets.Unicode().tag(sync=True)


def publish_stand_in(html: str) -> None:
    """Add the HTML that replaces the widget that was just shown, once its kernel is gone."""
    page = f'{STAND_IN_STYLE}<div class="chesskit-stand-in" style="display: none">{html}</div>'
    publish_display_data({"text/html": page})
