"""The piece-file assignment as a panel."""

import os
from collections import Counter
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from chesskit.assignments.lone_piece import judge_alone, reachable
from chesskit.assignments.piece_file import PieceFile, load, parse
from chesskit.drawing.diagram import Diagram
from chesskit.rules.pieces import PlacedPiece
from chesskit.rules.squares import Square, SquareLike, parse_board_square, parse_square
from chesskit.widgets.panel import Panel
from chesskit.widgets.scene import Answer, Scene, Tone, answer_of
from chesskit.wording import InputError, file_label, plural

PAGE = 10
PASTED = "the pasted text"
NOT_SAVED = "Pasted rows go when the kernel restarts or this cell runs again; keep them in a file."


class ValidatePanel(Panel):
    def __init__(self, path: str, target: Square) -> None:
        super().__init__()
        self._file, self._name = PieceFile(), ""
        self._failure = ""
        self._able: Counter[Square] = Counter()  # how many of the pieces can move to each square
        self.path = widgets.Text(path, description="File", continuous_update=False)
        self.text = widgets.Textarea(
            description="Or paste", placeholder="King, black, a, 1", continuous_update=False
        )
        self._watch(self.path, self._read_path)
        self._watch(self.text, self._read_text)
        self.target = self._target_dropdown("Target", target)
        self._row = self._watch(widgets.BoundedIntText(1, min=1, max=1, description="Piece"))
        buttons = [
            self._button("Read file", self._read_path),
            self._button("Read pasted text", self._read_text),
            self._button("Upload a file", None).add_class("chesskit-upload"),  # see table.js
        ]
        self._lay_out([self.path, self.text, buttons, [self.target, self._row]])
        if path:
            self._handle(self._read_path)

    def _use(self, name: str, read: Callable[[], PieceFile]) -> None:
        """Show what `read` gives. If it fails, the reason stays in place of the old pieces."""
        try:
            self._file, self._name, self._failure = read(), name, ""
        except InputError as error:
            self._file, self._name, self._failure = PieceFile(), "", str(error)
        self._able = Counter()
        for placed, count in Counter(self._file.pieces).items():
            self._able.update(dict.fromkeys(_targets_of(placed), count))
        self._row.value, self._row.max = 1, max(1, len(self._file.pieces))

    def _read_path(self) -> None:
        path = self.path.value.strip().strip('"')  # Windows copies a path with quotes around it
        if not path:
            raise InputError("Type the name of a file first, such as data/pieces.txt.")
        self._use(file_label(path), lambda: load(path))

    def _read_text(self) -> None:
        if not self.text.value.strip():
            raise InputError("Paste some rows into the box first, such as King, black, a, 1.")
        data = self.text.value.encode(errors="replace")
        self._use(PASTED, lambda: parse(data, "The pasted text"))

    def _receive(self, message: dict[str, Any]) -> None:
        match message:
            case {"row": number}:
                self._row.value = number
            case {"upload": name, "buffers": [data]}:
                self._use(file_label(name), lambda: parse(bytes(data), file_label(name)))
            case _:
                super()._receive(message)

    def _click(self, square: Square) -> None:
        self.target.value = str(square)

    def _show_page(self, target: Square) -> None:
        """Only one page is judged and sent, so a long file is as quick as a short one."""
        pieces, selected = self._file.pieces, self._row.value
        skipped = (selected - 1) // PAGE * PAGE
        rows = []
        for number, placed in enumerate(pieces[skipped : skipped + PAGE], start=skipped + 1):
            verdict = judge_alone(placed, target)
            rows.append([number, placed.color, str(verdict), verdict.why])
        self._board.table = {
            "rows": rows,
            "selected": selected,
            "previous": skipped - PAGE + 1 if skipped else None,
            "next": skipped + PAGE + 1 if skipped + PAGE < len(pieces) else None,
            "summary": f"{skipped + 1:,} to {skipped + len(rows):,} of {len(pieces):,}",
        }

    def _scene(self) -> Scene:
        target, pieces = parse_square(self.target.value), self._file.pieces
        self._show_page(target)
        faults = [*self._file.errors.lines(), *self._file.warnings.lines()]
        notes = [NOT_SAVED] if self._name == PASTED else []
        if bad_rows := self._file.errors.count:
            faults.insert(0, f"{plural(bad_rows, 'row')} in {self._name} could not be read:")
        if not pieces:
            cure = "Fix the rows above." if bad_rows else "Name, upload or paste a file of pieces."
            tone: Tone = "no" if self._failure or bad_rows else "plain"
            return Scene(Diagram(), self._failure or cure, notes, tone=tone, faults=faults)
        placed, total = pieces[self._row.value - 1], plural(len(pieces), "piece")

        def answer(square: Square) -> Answer:
            count = f"{self._able[square]:,} of {total} in {self._name} can move to {square}."
            return answer_of(judge_alone(placed, square), count)

        marks = {"selected": [placed.square], "reachable": _targets_of(placed)}
        hint = "Click a row of the table to see its piece, or a square to make it the target."
        diagram = Diagram([placed], marks=marks)
        return Scene(diagram, "", notes, hint, target=target, answer=answer, faults=faults)


def _targets_of(placed: PlacedPiece) -> list[Square]:
    return list(reachable(placed.piece.kind, placed.square, placed.color))


def validate_panel(path: str | os.PathLike[str] = "", target: SquareLike = "d4") -> ValidatePanel:
    """A panel that judges every piece in a file against one target."""
    return ValidatePanel(str(path), parse_board_square(target))
