"""Gives values their picture in a notebook, so that rules/ needs to know nothing of drawing."""

import base64
import html
from collections.abc import Iterable
from typing import Any

from chesskit.drawing.diagram import Diagram, diagram_of, note_on_left_out
from chesskit.html import as_html
from chesskit.rules.game import Game, view_of
from chesskit.rules.verdict import Verdict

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
    note = note_on_left_out(diagram)
    return captioned(note, [], diagram) if note else picture(diagram)


def picture(
    diagram: Diagram,
    flip: bool = False,
    banner: tuple[str, str] | None = None,
    pixels: int | None = None,
) -> Bundle:
    from chesskit.drawing import tiles  # matplotlib loads only when a picture is wanted

    png = base64.b64encode(
        tiles.board_png(diagram, flip, banner, pixels or tiles.SQUARE_PIXELS)
    ).decode()
    return {"image/png": png}, {"image/png": {"width": tiles.SHOWN_WIDTH}}


def image_tag(bundle: Bundle, description: str) -> str:
    data, metadata = bundle
    return (
        f'<img alt="{html.escape(description)}" width="{metadata["image/png"]["width"]}" '
        f'src="data:image/png;base64,{data["image/png"]}">'
    )


def captioned(headline: str, notes: Iterable[str], diagram: Diagram) -> Bundle:
    """One output that holds a sentence in bold, lines of text below it, and a board."""
    lines = [note for note in notes if note]
    text = "<br>".join([f"<strong>{as_html(headline)}</strong>", *map(as_html, lines)])
    data, metadata = bundle = picture(diagram)
    page = f'<p style="white-space: pre-wrap">{text}</p>{image_tag(bundle, "The board")}'
    return data | {"text/html": page, "text/plain": "\n".join([headline, *lines])}, metadata
