"""Learn programming with chess. The public names are those in `__all__`."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from chesskit.assignments.captures import captures
    from chesskit.assignments.lone_piece import can_move, reachable
    from chesskit.assignments.piece_file import read_pieces
    from chesskit.checking.own import exercise
    from chesskit.checking.stepper import trace
    from chesskit.course.mine import mine
    from chesskit.course.program import save_program
    from chesskit.course.progress import progress
    from chesskit.drawing.diagram import Diagram
    from chesskit.drawing.figure import draw
    from chesskit.exercises.checker import check, hint, solution
    from chesskit.rules.errors import InputError
    from chesskit.rules.game import Game, perft
    from chesskit.rules.invented import invent
    from chesskit.rules.outcome import Outcome
    from chesskit.rules.reasons import Reason
    from chesskit.rules.rule_sets import SIMPLE, STANDARD
    from chesskit.rules.verdict import IllegalMove, Verdict
    from chesskit.widgets.capture_panel import capture_panel
    from chesskit.widgets.explorer import explorer
    from chesskit.widgets.game_panel import game_panel
    from chesskit.widgets.playground import playground
    from chesskit.widgets.predict import predict
    from chesskit.widgets.star_panel import star_panel
    from chesskit.widgets.validate_panel import validate_panel

# Each name is imported when first used, so a terminal program never waits for matplotlib.
_HOMES = {
    "assignments.captures": ["captures"],
    "assignments.lone_piece": ["can_move", "reachable"],
    "assignments.piece_file": ["read_pieces"],
    "checking.stepper": ["trace"],
    "course.mine": ["mine"],
    "course.program": ["save_program"],
    "course.progress": ["progress"],
    "drawing.diagram": ["Diagram"],
    "drawing.figure": ["draw"],
    "exercises.checker": ["check", "hint", "solution"],
    "checking.own": ["exercise"],
    "rules.errors": ["InputError"],
    "rules.game": ["Game", "perft"],
    "rules.invented": ["invent"],
    "rules.outcome": ["Outcome"],
    "rules.reasons": ["Reason"],
    "rules.rule_sets": ["SIMPLE", "STANDARD"],
    "rules.verdict": ["IllegalMove", "Verdict"],
    "widgets.capture_panel": ["capture_panel"],
    "widgets.explorer": ["explorer"],
    "widgets.game_panel": ["game_panel"],
    "widgets.playground": ["playground"],
    "widgets.predict": ["predict"],
    "widgets.star_panel": ["star_panel"],
    "widgets.validate_panel": ["validate_panel"],
}

__all__ = [
    "SIMPLE",
    "STANDARD",
    "Diagram",
    "Game",
    "IllegalMove",
    "InputError",
    "Outcome",
    "Reason",
    "Verdict",
    "can_move",
    "capture_panel",
    "captures",
    "check",
    "draw",
    "exercise",
    "explorer",
    "game_panel",
    "hint",
    "invent",
    "mine",
    "perft",
    "playground",
    "predict",
    "progress",
    "reachable",
    "read_pieces",
    "save_program",
    "solution",
    "star_panel",
    "trace",
    "validate_panel",
]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"chesskit.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module 'chesskit' has no attribute {name!r}", name=name)


def __dir__() -> list[str]:
    return __all__


if "IPython" in sys.modules:
    import_module("chesskit.drawing.notebook").register_pictures()
