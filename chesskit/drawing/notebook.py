"""Gives values their picture in a notebook, so that rules/ needs to know nothing of drawing."""

import base64
import html
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from chesskit.drawing.diagram import Diagram, diagram_of
from chesskit.drawing.mosaic import board_svg, drawn_ahead, svg_address
from chesskit.drawing.tiles import SHOWN_WIDTH, SQUARE_PIXELS
from chesskit.files import replace_file
from chesskit.html import as_html
from chesskit.rules.game import Game, view_of
from chesskit.rules.verdict import Verdict
from chesskit.wording import InputError, listing

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PNG = "data:image/png;base64,"
Bundle = tuple[dict[str, Any], dict[str, Any]]  # data and metadata, each by MIME type


def register_pictures() -> None:
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    if shell is not None and "image/png" in shell.display_formatter.active_types:
        show = shell.display_formatter.mimebundle_formatter.for_type
        show(Verdict, lambda v: captioned(str(v), [v.why], diagram_of(v)))
        show(Game, _game_picture)
        show(Diagram, _diagram_picture)


def _game_picture(game: Game) -> Bundle:
    view = view_of(game)
    return captioned(view.status, [*view.remarks, view.move_list], diagram_of(game))


def _diagram_picture(diagram: Diagram) -> Bundle:
    note = _note_on_left_out(diagram)
    return captioned(note, [], diagram) if note else picture(address_of(diagram))


def _note_on_left_out(diagram: Diagram) -> str:
    first, more = diagram.left_out[:5], len(diagram.left_out) - 5
    named = listing([*first, f"{more:,} more"] if more > 0 else first)
    return named and f"Not drawn: {named}."


def address_of(
    diagram: Diagram, flip: bool = False, banner: tuple[str, ...] = (), pixels: int = SQUARE_PIXELS
) -> str:
    """The diagram's picture, as a data address for an img tag."""
    if drawn_ahead():
        return svg_address(board_svg(diagram, flip, banner))
    from chesskit.drawing.painting import board_png  # matplotlib loads only when it is wanted

    return PNG + base64.b64encode(board_png(diagram, flip, banner, pixels)).decode()


def image_tag(address: str, description: str) -> str:
    return f'<img alt="{html.escape(description)}" width="{SHOWN_WIDTH}" src="{address}">'


def picture(address: str) -> Bundle:
    if address.startswith(PNG):
        return {"image/png": address.removeprefix(PNG)}, {"image/png": {"width": SHOWN_WIDTH}}
    return {"text/html": image_tag(address, "The board")}, {}


def captioned(headline: str, notes: Iterable[str], diagram: Diagram) -> Bundle:
    """One output that holds a sentence in bold, lines of text below it, and a board."""
    lines = [note for note in notes if note]
    text = "<br>".join([f"<strong>{as_html(headline)}</strong>", *map(as_html, lines)])
    data, metadata = picture(address := address_of(diagram))
    page = f'<p style="white-space: pre-wrap">{text}</p>{image_tag(address, "The board")}'
    return data | {"text/html": page, "text/plain": "\n".join([headline, *lines])}, metadata


@dataclass(frozen=True, repr=False)
class Still:
    """What draw() gives on a course's website, in place of a Figure."""

    _svg: str

    def savefig(self, path: str, **_: object) -> None:
        if Path(path).suffix.lower() != ".svg":
            raise InputError('This website can save a board only as SVG, such as "board.svg".')
        replace_file(Path(path), self._svg.encode())

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        return picture(svg_address(self._svg))

    def __repr__(self) -> str:
        return "<chess board>"


def draw(thing: object, ax: "Axes | None" = None, *, flip: bool = False) -> "Figure | Axes | Still":
    """Draw a game, a verdict, placed pieces, a set of squares, an 8 by 8 grid or a diagram.

    Returns a new Figure, which `savefig` saves as PNG, SVG or PDF, or `ax` if you gave one.
    `flip` shows the board from Black's side.
    """
    diagram = diagram_of(thing)
    if note := _note_on_left_out(diagram):
        warnings.warn(note, stacklevel=2)
    if not drawn_ahead():
        from chesskit.drawing.figure import draw_on

        return draw_on(diagram, ax, flip)
    if ax is not None:
        raise InputError("This website has no matplotlib, and so no Axes; leave ax out.")
    return Still(board_svg(diagram, flip))
