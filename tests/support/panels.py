"""Working a panel without a browser."""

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
