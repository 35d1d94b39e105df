"""What all panels share: layout, wiring of controls and clicks, and showing errors."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import ipywidgets as widgets
from IPython.display import publish_display_data

from chesskit.drawing.notebook import Bundle, address_of, image_tag, picture
from chesskit.html import as_html
from chesskit.rules.pieces import KINDS, Kind
from chesskit.rules.squares import SQUARES, Square, parse_square
from chesskit.widgets.board import LiveBoard
from chesskit.widgets.scene import Export, Scene
from chesskit.widgets.scripted import publish_stand_in
from chesskit.wording import InputError, shorten

SQUARE_NAMES = [str(square) for square in SQUARES]
NO_SQUARE = ""
# Running only its own cell would fail in a fresh kernel, which has imported nothing.
WAKE_UP = (
    "This board is only a picture so far. To wake it,",
    "choose Run > Run All Cells in the menu.",
)


class Panel(widgets.Box):  # type: ignore[misc]
    """A subclass makes its controls, calls `_lay_out`, and describes itself in `_scene`."""

    _drags = "moves"  # see LiveBoard.drags
    # The attributes that Undo restores. Their values must be replaced, never changed in place.
    _undoable: tuple[str, ...] = ()

    def __init__(self, kinds: Sequence[Kind] = KINDS) -> None:
        super().__init__(_dom_classes=["chesskit-panel"])
        self._board = LiveBoard(kinds)
        self._board.on_msg(self._on_board_message)
        self._busy = False
        self._in_hand = False  # whether the next click says where a piece should stand
        self._stages: list[dict[str, object]] = []  # those attributes, with the present last

    def _scene(self) -> Scene:
        raise NotImplementedError

    def _click(self, square: Square) -> None:
        raise NotImplementedError

    def _drag(self, start: Square, target: Square) -> None:
        self._click(target)

    def _lift(self, square: Square) -> None:
        """A drag has begun."""

    def _remove(self, square: Square) -> None:
        raise NotImplementedError

    def _tick(self) -> None:
        """See LiveBoard.ticks."""

    def _put_down(self) -> None:
        self._in_hand = False

    def _undo(self) -> None:
        if len(self._stages) == 1:
            raise InputError("There is nothing to undo: the board is as it began.")
        self._stages.pop()
        for name, value in self._stages[-1].items():
            setattr(self, name, value)
        self._put_down()

    def _exports(self) -> Sequence[Export]:
        return ()

    def _lay_out(self, rows: Iterable[Any], below: Iterable[Any] = ()) -> None:
        """Each row is one control, or a list of controls that sit side by side."""
        boxes = [widgets.HBox(row) if isinstance(row, list) else row for row in rows]
        controls = widgets.VBox(boxes, _dom_classes=["chesskit-controls"])
        holding_values = [part for part in _within([controls]) if part.has_trait("value")]
        self._board.controls = [control.model_id for control in holding_values]
        self._board.drags = self._drags
        self._redraw("")
        parts = [controls, self._board.face, *below]
        self.children = [widgets.Box(parts, _dom_classes=["chesskit-layout"])]

    def _handle(self, action: Callable[[], object]) -> None:
        """Run a callback, then redraw once. JupyterLab would show its errors nowhere."""
        if self._busy:
            return  # the callback that is running has set a control
        self._busy = True
        try:
            problem = _problem_with(action)
            if failure := _problem_with(lambda: self._redraw(problem)):
                self._board.show(self._shown, problem or failure)
        finally:
            self._busy = False

    def _redraw(self, problem: str) -> None:
        stage = {name: getattr(self, name) for name in self._undoable}
        if stage not in self._stages[-1:]:
            self._stages.append(stage)
        scene = self._scene()
        self._shown = scene.answered()
        self._board.show(self._shown, problem, self._exports())
        self._board.send_ahead(scene)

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

    def _square_dropdown(
        self, label: str, square: Square | None, action: Callable[[], object] = lambda: None
    ) -> Any:
        """It has a blank choice only if it starts blank."""
        options = SQUARE_NAMES if square else [NO_SQUARE, *SQUARE_NAMES]
        return self._dropdown(label, options, str(square or NO_SQUARE), action)

    def _target_dropdown(
        self, label: str, square: Square | None, action: Callable[[], object] = lambda: None
    ) -> Any:
        """The dropdown for the scene's target, whose answer the browser shows by itself."""
        return self._square_dropdown(label, square, action).add_class("chesskit-target")

    def _on_board_message(self, _board: object, message: dict[str, Any], _buffers: object) -> None:
        self._board.seen = message.get("stamp", self._board.seen)
        self._handle(lambda: self._receive(message))

    def _receive(self, message: dict[str, Any]) -> None:
        match message:
            case {"click": square}:
                self._click(parse_square(square))
            case {"lift": square}:
                self._lift(parse_square(square))
            case {"drag": [start, target]}:
                self._drag(parse_square(start), parse_square(target))
            case {"remove": square}:
                self._remove(parse_square(square))
            case {"escape": _}:
                self._put_down()
            case {"tick": serial} if serial == self._board.view["serial"]:
                self._tick()
            case {"ping": _} if problem := self._board.view["problem"]:
                raise InputError(problem)  # say the same again

    def close(self) -> None:
        if self.comm is not None:
            close_all(_parts_of(self))
        super().close()

    def __repr__(self) -> str:
        return f"<chesskit panel: {self._shown.headline}>"

    def _repr_mimebundle_(self, **options: object) -> Bundle:
        """The widget, and a picture of it for notebooks that have not been run."""
        return self._bundle(self._still(), **options)

    def _still(self) -> str:
        return address_of(self._shown.diagram, self._board.is_flipped, WAKE_UP)

    def _bundle(self, still: str, **options: object) -> Bundle:
        data, metadata = picture(still)
        return super()._repr_mimebundle_(**options) | data | {"text/plain": repr(self)}, metadata

    def _ipython_display_(self) -> None:
        publish_display_data(*self._bundle(still := self._still()))
        words = f"<p><strong>{as_html(self._shown.headline)}</strong></p>"
        publish_stand_in(words + image_tag(still, " ".join(WAKE_UP)))


def _problem_with(action: Callable[[], object]) -> str:
    try:
        action()
    except InputError as error:
        return str(error)
    except Exception as error:
        return (
            f"The panel hit an error ({type(error).__name__}: {shorten(str(error), 200)}). "
            "To start over, click the cell's code and press Shift+Enter."
        )
    return ""


def square_in(dropdown: Any) -> Square | None:
    return None if dropdown.value == NO_SQUARE else parse_square(dropdown.value)


def close_all(parts: Iterable[Any]) -> None:
    """Close widgets with all that they hold, which ipywidgets would keep for good."""
    for part in list(_within(parts)):
        part.close()


def _within(parts: Iterable[Any]) -> Iterator[Any]:
    for part in filter(None, parts):
        yield from _within(_parts_of(part))
        yield part


def _parts_of(widget: Any) -> list[Any]:
    own = [getattr(widget, name, None) for name in ("layout", "style", "state")]
    return [*getattr(widget, "children", ()), *own]
