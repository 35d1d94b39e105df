"""What was written or stored with the first release keeps working."""

import inspect
import re
from pathlib import Path

import pytest

import chesskit as ck
from chesskit.cli.main import main, read_arguments
from chesskit.teaching.checker.run.source import definitions_of
from chesskit.teaching.course.notebook_file import code_cells
from tests.support.first_release import EXERCISES, SOLVED, make_folder

SIGNATURES = [
    "Diagram(pieces=0, *, marks=0, labels=0)",
    "Game(fen=0, *, rules=0, first=0, invented=0)",
    "IllegalMove(verdict, context=0)",
    "can_move(piece, start, target, color=0)",
    "capture_panel(white=0, black=0, *, invented=0)",
    "captures(white, black, *, invented=0)",
    "check(exercise, function)",
    "draw(thing, ax=0, *, flip=0)",
    "exercise(name, solution, cases, *, hints=0, mistakes=0)",
    "explorer(piece=0, start=0, target=0, color=0, *, invented=0, compare=0)",
    "game_panel(fen=0, *, rules=0, first=0, invented=0)",
    "hint(exercise, number=0)",
    "invent(name, *, leaps=0, rides=0, letter=0)",
    "perft(fen, depth)",
    "reachable(piece, start, color=0)",
    "read_pieces(path)",
    "solution(exercise)",
    "star_panel(piece, start, stars)",
    "validate_panel(path=0, target=0)",
]
ATTRIBUTES = {
    "ck": "SIMPLE STANDARD InputError Verdict",
    "ck.Game()": """can_claim_draw claim_draw fen grid in_check judge legal_moves outcome pgn play
        play_all turn undo""",
    "ck.Game().legal_moves()[0]": "promotion start target",
    "ck.Game().legal_moves()[0].start": "file rank on_board",
    "ck.can_move('rook', 'a1', 'a2')": "reason squares start target why",
    "ck.captures('rook a1', ['pawn a2'])[0]": "color name piece square",
    "ck.check('rook', print)": "diagnosis",
    "ck.invent('camel', leaps=[(1, 3)])": "letter name",
    "ck.Diagram()": "labels marks pieces",
    "ck.STANDARD": "name",
    "ck.Outcome": """CHECKMATE STALEMATE INSUFFICIENT_MATERIAL SEVENTY_FIVE_MOVES NO_MOVES
        FIVEFOLD_REPETITION FIFTY_MOVES THREEFOLD_REPETITION""",
    "ck.Reason": """OK OFF_BOARD SAME_SQUARE NO_PIECE WRONG_COLOR OCCUPIED WRONG_SHAPE BLOCKED
        KING_IN_CHECK MOVES_INTO_CHECK PINNED PAWN_TAKES_STRAIGHT NOTHING_TO_CAPTURE AMBIGUOUS
        EN_PASSANT_TOO_LATE PROMOTION_MISSING PROMOTION_NOT_ALLOWED CASTLING_NO_ROOK GAME_OVER
        CASTLING_RIGHT_LOST CASTLING_BLOCKED CASTLING_OUT_OF_CHECK CASTLING_THROUGH_CHECK
        CASTLING_INTO_CHECK""",
}
COMMAND_LINES = [
    "lab",
    "lab mine --port 9000",
    "lessons mine --solutions",
    "validate pieces.txt --to d4 --why",
    "capture knight d4 pawn c6",
    "play --rules Standard",
    "worksheet --seed 7",
]
PASSED = set()  # code that need not be checked a second time


@pytest.mark.parametrize("released", SIGNATURES)
def test_every_released_call_still_fits(released):
    name, parameters = released[:-1].split("(")
    old = inspect.signature(eval(f"lambda {parameters}: None")).parameters.values()
    now = inspect.signature(getattr(ck, name))
    by_position = [each.name for each in old if each.kind is not each.KEYWORD_ONLY]
    assert name in ck.__all__ and list(now.bind(*by_position).arguments) == by_position
    now.bind(**{each.name: 0 for each in old})
    now.bind(**{each.name: 0 for each in old if each.default is each.empty})


@pytest.mark.parametrize("value", ATTRIBUTES)
def test_every_released_attribute_is_there(value):
    thing = eval(value)
    assert [name for name in ATTRIBUTES[value].split() if not hasattr(thing, name)] == []


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_every_released_command_line_is_accepted(line):
    assert read_arguments(line.split()).command == line.split()[0]


@pytest.fixture(scope="module", params=["as released", "updated"])
def solved_folder(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(home))
        patch.chdir(make_folder(home / "lessons", EXERCISES))
        if request.param == "updated":
            assert main(["lessons", "--update"]) == 0
        yield


def code_behind(function):
    """Its source, its helpers' and their data. An update seldom changes any of them."""
    parts = [(each.text, each.uses()) for each in definitions_of(function)]
    return re.sub(" at 0x[0-9a-fA-F]+", "", repr(parts))


@pytest.mark.parametrize("file", SOLVED)
def test_a_released_solved_notebook_runs_and_passes(solved_folder, file):
    namespace, passed = {"__name__": "notebook"}, []
    for cell in code_cells(Path(file)):
        source = cell.source.partition("\n\n\nck.check(")[0]  # an update has added that line
        if cell.id != "progress" and not cell.id.startswith("check-"):
            exec(compile(source, cell.file, "exec"), namespace)
        if (name := cell.id.removeprefix("exercise-")) in EXERCISES and cell.id != name:
            if (code := code_behind(namespace[name])) not in PASSED:
                result = ck.check(name, namespace[name])
                # That release's can_reach lets a tower move like a pawn, as the changelog says.
                assert result or (name == "can_reach" and '"tower" moves' in str(result)), result
                PASSED.add(code)
            passed.append(name)
    assert sorted(passed) == sorted(name for name in EXERCISES if EXERCISES[name] == file)
