"""Inventing a piece by clicking its leaps and rides."""

from collections.abc import Callable, Sequence

import ipywidgets as widgets

from chesskit.assignments.lone_piece import reachable
from chesskit.drawing.diagram import Diagram
from chesskit.rules.invented import free_letter, invent, source_of
from chesskit.rules.paths import Direction, all_directions
from chesskit.rules.pieces import Kind
from chesskit.rules.squares import SIZE, Square, parse_square, step
from chesskit.widgets.panel import Panel
from chesskit.widgets.scene import Answer, Export, Scene
from chesskit.wording import InputError

UNUSED, LEAP, RIDE = "not used", "a leap", "a ride"
NEXT_USE = {UNUSED: LEAP, LEAP: RIDE, RIDE: UNUSED}
OFFERS = {
    LEAP: "Click to add the leap {} by {}: one jump, over anything.",
    RIDE: "Click to make {} by {} a ride: the step repeats until something is in the way.",
    UNUSED: "Click to take the ride {} by {} away.",
}
HOW_TO = (
    "One click makes a leap (stars), a second a ride (dots), and a third takes it away. "
    "Each step counts in every direction."
)
STEPS = {f"{a} by {b}": (a, b) for b in range(1, SIZE) for a in range(b + 1)}

Uses = dict[Direction, str]


class Inventor(Panel):
    _undoable = ("_uses",)

    def __init__(
        self, known: Callable[[], Sequence[Kind]], finish: Callable[[Kind | None], object]
    ) -> None:
        super().__init__((), drags="placed")
        self._known = known
        self._uses: Uses = {}
        self._name = "dragon"  # the latest name that was usable
        self._bad_name = ""  # what is wrong with the name in the box
        self.name = self._watch(widgets.Text(self._name, description="Name"), self._rename)
        self.start = self._square_dropdown("Square", parse_square("d4"))
        self.step = self._dropdown("The step", STEPS.items(), (1, 2))
        self.use = self._dropdown("is", NEXT_USE, UNUSED, self._choose_use)
        add = self._button("Add to the tray", lambda: finish(self._finished()))
        buttons = [
            add.add_class("chesskit-main"),
            self._button("Undo", self._undo),
            self._button("Start again", lambda: setattr(self, "_uses", {})),
            self._button("Back", lambda: finish(None)),
        ]
        self._lay_out([[self.name, self.start], [self.step, self.use], buttons])

    def _rename(self) -> None:
        try:
            self._name, self._bad_name = invent(self.name.value, leaps=[(1, 2)]).name, ""
        except InputError as error:
            self._bad_name = str(error)

    def _choose_use(self) -> None:
        self._uses = self._uses | {self.step.value: self.use.value}

    def _step_to(self, square: Square) -> Direction:
        start = parse_square(self.start.value)
        a, b = sorted([abs(square.file - start.file), abs(square.rank - start.rank)])
        return a, b

    def _click(self, square: Square) -> None:
        if any(size := self._step_to(square)):
            self.step.value = size
            self._uses = self._changed(size)

    def _changed(self, size: Direction) -> Uses:
        return self._uses | {size: NEXT_USE[self._uses.get(size, UNUSED)]}

    def _drag(self, start: Square, target: Square) -> None:
        self.start.value = str(target)

    def _kind(self, uses: Uses) -> Kind | None:
        leaps, rides = ([size for size in uses if uses[size] == use] for use in (LEAP, RIDE))
        if not leaps and not rides:
            return None
        return invent(self._name, leaps=leaps, rides=rides, letter=self._letter())

    def _letter(self) -> str:
        letters = {kind.name: kind.letter for kind in self._known()}
        return letters.get(self._name) or free_letter(self._name, letters.values())

    def _finished(self) -> Kind:
        if self._bad_name:
            raise InputError("Give the piece another name first.")
        if kind := self._kind(self._uses):
            return kind
        raise InputError(f"The {self._name} can't move yet; click a square that it should reach.")

    def _scene(self) -> Scene:
        self.use.value = self._uses.get(self.step.value, UNUSED)
        scene = self._scene_of(self._uses)
        self._board.add_tiles(piece.kind for piece in scene.diagram.pieces.values())

        def offer(square: Square) -> Answer | None:
            if not any(size := self._step_to(square)):
                return None
            return Answer("", [OFFERS[self._changed(size)[size]].format(*size)], "plain", {})

        def after_click(square: Square) -> Scene | None:
            size = self._step_to(square)
            return self._scene_of(self._changed(size)) if any(size) else None

        kind = self._kind(self._uses)
        exports = [Export("Python", source_of(kind), is_shown=True)] if kind else []
        return scene._replace(answer=offer, after_click=after_click, exports=exports)

    def _scene_of(self, uses: Uses) -> Scene:
        start, kind = parse_square(self.start.value), self._kind(uses)
        token = kind or invent(self._name, leaps=[(1, 2)], letter=self._letter())
        leaps = [size for size in uses if uses[size] == LEAP]
        landings = {step(start, *way) for size in leaps for way in all_directions(*size)}
        ridden = set(reachable(kind, start) if kind else ()) - landings
        marks = {"selected": {start}, "star": landings, "reachable": ridden}
        replaces = any(other.name == self._name for other in self._known())
        warning = f"This will replace the {self._name} in the tray; rename it to keep both."
        return Scene(
            Diagram([token.at(start)], marks=marks),
            f"{kind.rule}." if kind else f"Click a square that the {self._name} should reach.",
            [HOW_TO, warning if replaces else ""],
            f"For a longer step, drag the {self._name} toward a corner.",
            faults=[self._bad_name],
        )
