"""The usual way to draw a board: a new pyplot figure of 64 rectangles, with text for pieces."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle


def pyplot_board(glyphs: Mapping[tuple[int, int], str], dpi: int = 100) -> Figure:
    figure, axes = plt.subplots(figsize=(3.96, 3.96), dpi=dpi)
    for x in range(8):
        for y in range(8):
            axes.add_patch(Rectangle((x, y), 1, 1, color="#f0d9b5" if (x + y) % 2 else "#b58863"))
    for (x, y), glyph in glyphs.items():
        axes.text(x + 0.5, y + 0.5, glyph, fontsize=24, ha="center", va="center")
    axes.set(xlim=(0, 8), ylim=(0, 8), aspect="equal")
    axes.set_xticks([x + 0.5 for x in range(8)], "abcdefgh")
    axes.set_yticks([y + 0.5 for y in range(8)], "12345678")
    return figure
