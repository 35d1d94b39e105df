"""What all panels share: layout, wiring of controls and clicks, and showing errors."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets as widgets
from IPython.display import publish_display_data

from chesskit.drawing.notebook import Bundle, as_html, image_tag, picture
from chesskit.rules.errors import InputError, shorten
from chesskit.rules.pieces import KINDS, Kind
from chesskit.rules.squares import SQUARES, Square, parse_square
from chesskit.rules.verdict import Verdict
from chesskit.widgets.board import LiveBoard, Scene

SQUARE_NAMES = [str(square) for square in SQUARES]
WAKE_UP = "Run this cell to use the panel."
# A saved notebook outlives its kernel, and JupyterLab then says "model not found" in place of the
# widget. The next output is hidden until that happens, and then takes the message's place.
_DEAD = ".jp-OutputArea-child:has(> .jp-OutputArea-output.jupyter-widgets)"
STAND_IN_STYLE = (
    f"<style>{_DEAD}:has(+ * .chesskit-stand-in) {{ display: none }} "
    f"{_DEAD} + * .chesskit-stand-in {{ display: block !important }}</style>"
)


class Panel(widgets.Box):  # type: ignore[misc]
    """A subclass makes its controls, calls `_lay_out`, and describes itself in `_scene`."""

    def __init__(self, kinds: Sequence[Kind] = KINDS) -> None:
        super().__init__(_dom_classes=["chesskit-panel"])
        self._board = LiveBoard(kinds)
        self._board.on_msg(self._on_board_message)
        self._busy = False

    def _scene(self) -> Scene:
        raise NotImplementedError

    def _click(self, square: Square) -> None:
        raise NotImplementedError

    def _drag(self, start: Square, target: Square) -> None:
        self._click(target)

    def _lay_out(self, rows: Iterable[Any], below: Iterable[Any] = ()) -> None:
        """Each row is one control, or a list of controls that sit side by side."""
        boxes = [widgets.HBox(row) if isinstance(row, list) else row for row in rows]
        controls = widgets.VBox(boxes, _dom_classes=["chesskit-controls"])
        self._shown = self._scene()
        self._board.show(self._shown, "")
        parts = [controls, self._board, *below]
        self.children = [widgets.Box(parts, _dom_classes=["chesskit-layout"])]

    def _handle(self, action: Callable[[], object]) -> None:
        """Run a callback, then redraw once. JupyterLab would show its errors nowhere."""
        if self._busy:
            return  # the callback that is running has set a control
        self._busy = True
        problem = ""
        try:
            try:
                action()
            finally:
                self._shown = self._scene()
        except InputError as error:
            problem = str(error)
        except Exception as error:
            problem = (
                f"The panel hit an error ({type(error).__name__}: {shorten(str(error), 200)}). "
                "Run the cell again to start afresh."
            )
        finally:
            self._busy = False
        self._board.show(self._shown, problem)

    def _watch(self, control: Any, action: Callable[[], object] = lambda: None) -> Any:
        control.observe(lambda _: self._handle(action), "value")
        return control

    def _dropdown(
        self,
        label: str,
        options: Iterable[object],
        value: object,
        action: Callable[[], object] = lambda: None,
    ) -> Any:
        dropdown = widgets.Dropdown(description=label, options=list(options), value=value)
        return self._watch(dropdown, action)

    def _button(self, label: str, action: Callable[[], object]) -> Any:
        button = widgets.Button(description=label)
        button.on_click(lambda _: self._handle(action))
        return button

    def _on_board_message(self, _board: object, message: dict[str, Any], _buffers: object) -> None:
        if "drag" in message:
            self._handle(lambda: self._drag(*map(parse_square, message["drag"])))
        else:
            self._handle(lambda: self._click(parse_square(message["click"])))

    def __repr__(self) -> str:
        return f"<chesskit panel: {self._shown.headline}>"

    def _repr_mimebundle_(self, **options: object) -> Bundle:
        """The widget, and a picture of it for notebooks that have not been run."""
        data, metadata = picture(self._shown.diagram, self._shown.flip)
        return super()._repr_mimebundle_(**options) | data | {"text/plain": repr(self)}, metadata

    def _ipython_display_(self) -> None:
        bundle = self._repr_mimebundle_()
        publish_display_data(*bundle)
        words = f"<p><strong>{as_html(self._shown.headline)}</strong><br>{WAKE_UP}</p>"
        stand_in = f'<div class="chesskit-stand-in" style="display: none">{words}'
        page = f"{STAND_IN_STYLE}{stand_in}{image_tag(bundle, 'The board')}</div>"
        publish_display_data({"text/html": page})


def verdict_scene(scene: Scene, verdict: Verdict) -> Scene:
    """The scene with a verdict's sentence as its headline, and the reason as its first note."""
    tone: Any = "yes" if verdict else "no"
    return scene._replace(headline=str(verdict), notes=[verdict.why, *scene.notes], tone=tone)


def list_squares(title: str, squares: Iterable[Square]) -> str:
    ordered = sorted(set(squares))
    return f"{title} ({len(ordered)}): {', '.join(map(str, ordered)) or 'none'}."
