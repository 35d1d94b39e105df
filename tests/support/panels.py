"""Working a panel without a browser."""

from unittest.mock import patch

import ipywidgets as widgets


def click(panel, *squares):
    for square in squares:
        panel._board._handle_custom_msg({"click": square}, [])


def drag(panel, start, target):
    panel._board._handle_custom_msg({"drag": [start, target]}, [])


def controls(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from controls(child)


def press(panel, label):
    next(c for c in controls(panel) if getattr(c, "description", "") == label).click()


def paste(panel, text):
    next(c for c in controls(panel) if isinstance(c, widgets.Textarea)).value = text
    press(panel, "Load")


def words(panel):
    view = panel._board.view
    return "\n".join([view["problem"], view["faults"], view["headline"], *view["notes"]])


def marked(panel, tile):
    squares = panel._board.view["squares"].items()
    return sorted(name for name, (tiles, _) in squares if {tile, f"{tile}+piece"} & {*tiles})


def upload(panel, name, data):
    panel._board._handle_custom_msg({"upload": name}, [memoryview(data)])


def displayed(panel):
    """The data of the output that a notebook gets for the panel."""
    with patch("chesskit.widgets.panel.publish_display_data") as publish:
        panel._ipython_display_()
    return publish.call_args.args[0]
