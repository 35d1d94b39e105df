"""What all panels share: layout, wiring of controls and clicks, and showing errors."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import ipywidgets as widgets
from IPython.display import publish_display_data

from chesskit.drawing.notebook import address_of, image_tag, picture
from chesskit.html import as_html
from chesskit.rules.pieces import KINDS, Kind
from chesskit.rules.squares import SQUARES, Square, parse_square
from chesskit.widgets.board import LiveBoard
from chesskit.widgets.scene import Scene
from chesskit.widgets.scripted import publish_stand_in
from chesskit.wording import InputError, shorten

Action = Callable[[], object]

SQUARE_NAMES = [str(square) for square in SQUARES]
NO_SQUARE = ""
# This says to run all cells, since the panel's own cell would fail alone in a fresh kernel.
WAKE_UP = (
    "This board is only a picture so far. To wake it,",
    "choose Run > Run All Cells in the menu.",
)


class Panel(widgets.Box):  # type: ignore[misc]
    """A subclass makes its controls, calls `_lay_out`, and describes itself in `_scene`."""

    # The attributes that Undo restores. Their values must be replaced, never changed in place.
    _undoable: tuple[str, ...] = ()

    def __init__(self, kinds: Sequence[Kind] = KINDS, drags: str = "moves") -> None:
        super().__init__(_dom_classes=["chesskit-panel"])
        self._board = LiveBoard(kinds, drags)
        self._board.on_msg(self._on_board_message)
        self._busy = False
        self._held: Square | None = None  # where the piece stands that has been picked up
        self._error: Exception | None = None  # what the latest action raised
        self._stages: list[dict[str, object]] = []  # the values of `_undoable`, the latest last

    def _scene(self) -> Scene:
        raise NotImplementedError

    def _click(self, square: Square) -> None:
        raise NotImplementedError

    def _drag(self, start: Square, target: Square) -> None:
        self._click(target)

    def _lift(self, square: Square) -> None:
        self._held = square

    def _put_down(self) -> None:
        self._held = None

    def _undo(self) -> None:
        if len(self._stages) == 1:
            raise InputError("There is nothing to undo: the board is as it began.")
        self._stages.pop()
        for name, value in self._stages[-1].items():
            setattr(self, name, value)
        self._put_down()

    def _lay_out(self, rows: Iterable[Any], below: Iterable[Any] = ()) -> None:
        """Each row is one control, or a list of controls that sit side by side."""
        boxes = [widgets.HBox(row) if isinstance(row, list) else row for row in rows]
        controls = widgets.VBox(boxes, _dom_classes=["chesskit-controls"])
        self._board.controls = [c.model_id for c in _within(controls) if c.has_trait("value")]
        self._redraw()
        self._body = widgets.Box([controls, self._board.face, *below]).add_class("chesskit-layout")
        self.children = [self._body]

    def _handle(self, action: Action | None) -> None:
        """Run a callback and redraw once. An error shows in the panel, as JupyterLab hides it."""
        if self._busy:
            return  # the callback that is running has set a control
        self._busy = True
        try:
            self._error = _error_of(action) if action else None
            if failure := _error_of(self._redraw):
                self._board.show(self._shown, _explain(self._error or failure))
        finally:
            self._busy = False

    def _redraw(self) -> None:
        stage = {name: getattr(self, name) for name in self._undoable}
        if stage not in self._stages[-1:]:
            self._stages.append(stage)
        scene = self._scene()
        self._shown = scene.answered()
        self._board.show(self._shown, _explain(self._error))
        self._board.send_ahead(scene)

    def _watch(self, control: Any, action: Action | None = None) -> Any:
        control.observe(lambda _: self._handle(action), "value")
        return control

    def _dropdown(self, label: str, options: Any, value: Any, action: Action | None = None) -> Any:
        dropdown = widgets.Dropdown(description=label, options=list(options), value=value)
        return self._watch(dropdown, action)

    def _button(self, label: str, action: Action | None) -> Any:
        button = widgets.Button(description=label)
        button.on_click(lambda _: self._handle(action))
        return button

    def _square_dropdown(self, label: str, at: Square | None, action: Action | None = None) -> Any:
        """A dropdown of all squares. It has a blank choice only if it starts blank."""
        options = SQUARE_NAMES if at else [NO_SQUARE, *SQUARE_NAMES]
        return self._dropdown(label, options, str(at or NO_SQUARE), action)

    def _target_dropdown(self, label: str, at: Square | None, action: Action | None = None) -> Any:
        """The dropdown for the scene's target, whose answer the browser shows by itself."""
        return self._square_dropdown(label, at, action).add_class("chesskit-target")

    def _on_board_message(self, _board: object, message: dict[str, Any], buffers: object) -> None:
        self._board.seen = message.get("stamp", self._board.seen)
        self._handle(lambda: self._receive(message | {"buffers": buffers}))

    def _receive(self, message: dict[str, Any]) -> None:
        match message:
            case {"click": square}:
                self._click(parse_square(square))
            case {"lift": square}:
                self._lift(parse_square(square))
            case {"drag": [start, target]}:
                self._drag(parse_square(start), parse_square(target))
            case {"remove": square}:  # sent only by a board whose drags are "edited"
                self._remove(parse_square(square))
            case {"escape": _}:
                self._put_down()
            case {"ping": _} if problem := self._board.view["problem"]:
                raise InputError(problem)  # a ping changes nothing, so the problem stays

    def close(self) -> None:
        """Also close all that the panel holds, which ipywidgets would otherwise keep for good."""
        for part in set(_within(self)) if self.comm else ():
            part.close()
        super().close()

    def __repr__(self) -> str:
        return f"<chesskit panel: {self._shown.headline}>"

    def _still(self) -> str:
        return address_of(self._shown.diagram, self._board.is_flipped, WAKE_UP)

    def _ipython_display_(self) -> None:
        """Show the widget, with a picture of it for notebooks that have not been run."""
        data, metadata = picture(still := self._still())
        publish_display_data(self._repr_mimebundle_() | data | {"text/plain": repr(self)}, metadata)
        words = f"<p><strong>{as_html(self._shown.headline)}</strong></p>"
        publish_stand_in(words + image_tag(still, " ".join(WAKE_UP)))


def _error_of(action: Action) -> Exception | None:
    try:
        action()
    except Exception as error:
        return error
    return None


def _explain(error: Exception | None) -> str:
    if error is None or isinstance(error, InputError):
        return str(error or "")
    return (
        f"The panel hit an error ({type(error).__name__}: {shorten(str(error), 200)}). "
        "To start over, click the cell's code and press Shift+Enter."
    )


def square_in(dropdown: Any) -> Square | None:
    return None if dropdown.value == NO_SQUARE else parse_square(dropdown.value)


def _within(widget: Any) -> Iterator[Any]:
    """All widgets that this one shows or has as attributes, at any depth."""
    styles = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *styles, *vars(widget).values()]:
        if isinstance(part, widgets.Widget):
            yield from [*_within(part), part]
