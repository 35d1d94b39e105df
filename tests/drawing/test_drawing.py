import io
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from PIL import Image

import chesskit as ck
from chesskit.drawing import mosaic, notebook, tiles
from chesskit.drawing.diagram import MARKS, diagram_of
from chesskit.drawing.notebook import register_pictures
from chesskit.drawing.painting import board_png


def pixels(thing, **options):
    png = io.BytesIO()
    ck.draw(thing, **options).savefig(png, format="png")
    return np.asarray(Image.open(png).convert("RGB")).astype(int)


def patch(image, name):
    left, top = 36 + 90 * (ord(name[0]) - 97), 36 + 90 * (8 - int(name[1]))
    return image[top : top + 90, left : left + 90]


def color(image, name, x=45, y=45):
    return to_hex(patch(image, name)[y, x] / 255)


def test_a_verdict_becomes_a_diagram():
    diagram = diagram_of(ck.can_move("knight", "a1", "b2"))
    marks = {mark: sorted(map(str, squares)) for mark, squares in diagram.marks.items()}
    assert repr(diagram.pieces) == "{a1: white knight}"
    assert marks == {"selected": ["a1"], "reachable": ["b3", "c2"], "refused": ["b2"]}
    assert diagram_of(ck.can_move("king", "a9", "z1")) == ck.Diagram()


def test_a_game_shows_its_last_move_and_check():
    game = ck.Game()
    game.play("1. e4 f6 2. Qh5")
    assert diagram_of(game).marks == {"last": {(4, 1), (8, 5)}, "check": {(5, 8)}}
    assert diagram_of(game.grid()).pieces == diagram_of(game).pieces


def test_squares_marks_and_margin():
    image = pixels(ck.can_move("rook", "c3", "c6"))
    assert (color(image, "a1"), color(image, "h1")) == (tiles.DARK, tiles.LIGHT)
    assert (color(image, "g3"), color(image, "c6", x=2)) == (tiles.GREEN, tiles.GREEN)
    assert color(image, "c3", x=8) == tiles.YELLOW
    assert color(pixels(ck.can_move("rook", "c3", "d6")), "d6", x=2) == tiles.RED
    assert image[-36:, 36:126].max() > 200 > image[:36].max()  # a letter below, nothing above


def test_flip_shows_blacks_side():
    flipped = pixels(["black queen b1"], flip=True)
    assert color(flipped, "g8", y=55) == tiles.INK != color(flipped, "b1", y=55)


@pytest.mark.parametrize("piece", ["king", "queen", "rook", "bishop", "knight", "pawn"])
def test_white_pieces_are_not_see_through(piece):
    on_dark = patch(pixels([f"{piece} a1"]), "a1")
    assert (on_dark == 255).all(axis=2).sum() > 500
    assert on_dark.sum() > patch(pixels([f"black {piece} a1"]), "a1").sum()


def test_an_invented_piece_is_a_lettered_token():
    one, other = (ck.invent(name, leaps=[(1, 3)]) for name in ("camel", "zebra"))
    assert (patch(pixels(one.at("d4")), "d4") != patch(pixels(other.at("d4")), "d4")).sum() > 200


@pytest.mark.parametrize("pieces", [[], ["black pawn d4"]])
def test_marks_differ_in_shape_without_color(pieces):
    def edges(mark):
        gray = patch(pixels(ck.Diagram(pieces, marks={mark: "d4"})), "d4").mean(axis=2)
        return np.hypot(*np.gradient(gray)) > 12

    outlines = [edges(mark) for mark in MARKS]
    assert all((a != b).sum() > 60 for n, a in enumerate(outlines) for b in outlines[:n])


def test_the_notebook_still_matches_the_figure():
    diagram = diagram_of(ck.Game())
    png = board_png(diagram, flip=False, banner=(), pixels=tiles.SQUARE_PIXELS)
    still = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
    assert abs(still - pixels(diagram)).mean() < 2


def test_numbers_shade_their_squares_and_text_stays_text():
    image = pixels(ck.Diagram(labels={"a1": 1, "b1": 9, "c1": r"$\bad{$", "d1": " "}))
    assert patch(image, "a1")[3, 3].sum() > patch(image, "b1")[3, 3].sum()
    assert patch(image, "c1").min() < 60 < patch(image, "d1").min()


@pytest.mark.parametrize(("kind", "mark"), [("png", b"PNG"), ("svg", b"<svg"), ("pdf", b"%PDF")])
def test_saving(tmp_path, kind, mark):
    ck.draw(ck.Game()).savefig(tmp_path / f"board.{kind}")
    assert mark in (tmp_path / f"board.{kind}").read_bytes()[:400]


def test_drawing_uses_the_callers_axes_and_leaves_pyplot_alone():
    left, right = Figure().subplots(1, 2)
    assert ck.draw(ck.Game(), left) is left and left.collections and not right.collections
    ck.draw(ck.Game())
    assert plt.get_fignums() == []


@pytest.mark.parametrize("thing", [None, 5, [[".", "."]], ["dragon d4"], {"a1": 2}])
def test_what_cannot_be_drawn_is_explained(thing):
    with pytest.raises(ck.InputError):
        ck.draw(thing)


def test_a_verdict_in_a_notebook_shows_its_sentence_and_board_once():
    shell = InteractiveShell.instance()
    register_pictures()
    piece = ck.invent("<script>$x$", leaps=[(1, 3)])
    page = shell.display_formatter.format(ck.can_move(piece, "a1", "b4"))[0]["text/html"]
    InteractiveShell.clear_instance()
    assert (page.count("can move to B, 4"), page.count("<img")) == (1, 1)
    assert "<script>" not in page and "$x$" not in page


def test_a_site_lays_its_stills_out_from_tiles_and_keeps_labels_as_text(monkeypatch, tmp_path):
    ahead = {tile: mosaic.tile_svg(tile) for tile in ("board+flip", "N", "star")}
    monkeypatch.setattr(notebook, "drawn_ahead", lambda: ahead)
    diagram = ck.Diagram(["knight a1"], marks={"star": ["h8"]}, labels={"b2": "<b>&"})
    ck.draw(diagram, flip=True).savefig(tmp_path / "board.svg")
    svg = ElementTree.parse(tmp_path / "board.svg")
    assert [(use.get("x"), use.get("y")) for use in svg.findall("{*}use")] == [
        ("740", "40"),
        ("40", "740"),
    ]
    assert [text.text for text in svg.findall("{*}text")] == ["<b>&"]
    with pytest.raises(ck.InputError, match="no Axes"):
        ck.draw(diagram, ax=object())
