"""The exercises of the lettered lessons, and the code that exercises start from."""

import itertools
import linecache
import re

import pytest

import chesskit as ck
from chesskit.checking.judge import judge
from chesskit.exercises.catalogue import find
from tools.build_lessons import NOTEBOOKS, STARTER_MARK, learner_copy, read

# For each: a right answer in another style than the solution's, and a likely wrong one.
ANSWERS = {
    "is_light": ("return (x - y) % 2", "return x + y % 2 == 1"),
    "square_at": (
        "row, column = divmod(number, 8); return [column + 1, row + 1]",
        "return number % 8, number // 8",
    ),
    "column_number": ("return ord(letter.upper()) - 64", "return ord(letter) - 96"),
    "column_letter": ("return chr(x + 96)", "return chr(x + 64)"),
    "verdict_line": (
        "return '%s at %c, %d can %smove to %c, %d' % "
        "(name.capitalize(), x1 + 64, y1, '' if allowed else 'NOT ', x2 + 64, y2)",
        "return f'{name.title()} at {chr(x1 + 64)}, {y1} can move to {chr(x2 + 64)}, {y2}'",
    ),
    "write_pawns": (
        "row = {'white': 2, 'black': 7}[color]\n"
        "with open(path, 'w') as f: f.write('\\n'.join(f'Pawn, {color}, {c}, {row}' "
        "for c in 'abcdefgh'))",
        "for c in 'abcdefgh':\n    with open(path, 'w') as f: f.write(f'Pawn, {color}, {c}, 2\\n')",
    ),
    "count_color": (
        "with open(path) as f: return f.read().count(color)",
        "with open(path) as f: return sum(line.split(',')[1] == color for line in f)",
    ),
    "ask_piece": (
        "print('Name, then row'); a, b = input(), input(); return [a.lower().strip(), int(b)]",
        "return input().strip().lower(), input()",
    ),
    "material": (
        "worth = dict(pawn=1, knight=3, bishop=3, rook=5, queen=9)\n"
        "return sum(worth.get(pieces[square], 0) for square in pieces)",
        "return len(pieces)",
    ),
    "place_black": (
        "if square in [white_square, *black] or len(black) > 15: print('No.'); return False\n"
        "black.update({square: name}); print('Added.'); return True",
        "black[square] = name\n"
        "if square == white_square or len(black) > 16: print('No.'); return False\n"
        "return True",
    ),
    "nothing_between": (
        "(a, b), (c, d) = start, target; n = max(abs(c - a), abs(d - b))\n"
        "return all((a + (c - a) // n * k, b + (d - b) // n * k) not in pieces "
        "for k in range(1, n))",
        "return all(square in (start, target) for square in pieces)",
    ),
    "squares_of": (
        "return sorted(at for at, kind in pieces.items() if kind == name)",
        "return [name for square in pieces if pieces[square] == name]",
    ),
    "print_captures": (
        "if not found: print('No captures')\n"
        "for at in found: print(black[at], 'at', chr(96 + at[0]) + str(at[1]))",
        "for at in found: print(black[at], 'at', chr(96 + at[0]) + str(at[1]))\n"
        "print('No captures')",
    ),
    "is_square": (
        "return text in [a + b for a in 'abcdefgh' for b in '12345678']",
        "return text[:1] in 'abcdefgh' and text[1:] in '12345678'",
    ),
    "parse_color": (
        "return dict(w='white', white='white', b='black', black='black').get(text.lower().strip())",
        "return {'w': 'white', 'b': 'black'}.get(text.lower().strip()[:1])",
    ),
    "ask_until": (
        "value = parse(input(question))\n"
        "while value is None: print('No.'); value = parse(input(question))\n"
        "return value",
        "while not (value := parse(input(question))): print('No.')\nreturn value",
    ),
    "color_of": (
        "if letter != '.': return 'white' if letter in 'KQRBNP' else 'black'",
        "return 'white' if letter.isupper() else 'black'",
    ),
    "show_board": (
        "rows = [f'{n} ' + ''.join(c + ' ' for c in row) for n, row in enumerate(board)]\n"
        "print('  0 1 2 3 4 5 6 7', *rows, 'It is ' + color + \"'s turn.\", sep='\\n')",
        "print('  0 1 2 3 4 5 6 7')\n"
        "for row in board: print(board.index(row), *row)\n"
        "print('It is ' + color + \"'s turn.\")",
    ),
    "parse_move": (
        "try: a, b, c, d = map(int, text.split())\n"
        "except ValueError: return None\n"
        "return a, b, c, d",
        "words = text.split()[:4]\n"
        "if len(words) == 4 and all(map(str.isdigit, words)): return list(map(int, words))",
    ),
    "count_routes": (
        "import math; return math.comb(right + up, right)",
        "return right * up + 1",
    ),
    "is_safe": (
        "return all(a != x and b != y and abs(a - x) != abs(b - y) for a, b in queens)",
        "return all(a != x and b != y and a - x != b - y for a, b in queens)",
    ),
    "add_queens": (
        "x = len(queens) + 1\n"
        "if x == 9: return queens\n"
        "for y in range(8, 0, -1):\n"
        "    if all(b != y and x - a != abs(b - y) for a, b in queens):\n"
        "        if full := add_queens([*queens, (x, y)], watch): return full",
        "x = len(queens) + 1\n"
        "if x == 9: return queens\n"
        "for y in range(1, 9):\n"
        "    if all(b != y and x - a != abs(b - y) for a, b in queens):\n"
        "        return add_queens([*queens, (x, y)], watch)",
    ),
}
SOLVED = {path.name: read(path) for path in sorted(NOTEBOOKS.glob("solutions/*.ipynb"))}
EXERCISE_CELLS = {
    cell.id.removeprefix("exercise-"): (file, cell.source, blank.source)
    for file, notebook in SOLVED.items()
    for cell, blank in zip(notebook.cells, learner_copy(notebook).cells, strict=True)
    if cell.id.startswith("exercise-")
}
STARTERS = [name for name, (_, source, _) in EXERCISE_CELLS.items() if STARTER_MARK.search(source)]
CELL_NUMBERS = itertools.count()


def run(source, namespace):
    """As a notebook runs a cell: its source can be found afterward."""
    file = f"<lesson cell {next(CELL_NUMBERS)}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), namespace)
    return namespace


def answer(name, body):
    first_line = re.search(rf"def {name}\(.*", EXERCISE_CELLS[name][2])[0]
    return run("\n    ".join([first_line, *body.split("\n")]), {})[name]


def test_every_exercise_of_a_lettered_lesson_has_its_answers():
    assert [*ANSWERS] == [name for name, (file, *_) in EXERCISE_CELLS.items() if file[2] != "_"]


@pytest.mark.parametrize("name", ANSWERS)
def test_another_style_passes_and_a_likely_mistake_fails(name):
    right, wrong = (judge(find(name), answer(name, body)).status for body in ANSWERS[name])
    assert (right, wrong) == ("passed", "wrong")


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [("input(question)", "input(parse)", "no_question"), ("print('No.')", "0", "silent_refusal")],
)
def test_asking_takes_the_question_and_a_complaint(old, new, mistake):
    function = answer("ask_until", ANSWERS["ask_until"][0].replace(old, new))
    assert ck.check("ask_until", function).mistake == mistake


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_is_not_attempted_until_it_is_begun_and_then_needs_work(name):
    _, solved, starter = EXERCISE_CELLS[name]
    namespace = {"ck": ck}
    for helper in set(re.findall(r"\w+", solved)) & EXERCISE_CELLS.keys() - {name}:
        namespace[helper] = ck.mine(helper)
    assert judge(find(name), run(starter, namespace)[name]).status == "not_attempted"
    begun = re.sub(r" *raise NotImplementedError.*\n", "", starter)
    if "    # " in begun:
        shuffled = re.findall(r"^    # (.*)", begun, re.MULTILINE)
        in_order = [line.strip() for line in solved.splitlines()[1:] if "#" not in line]
        assert shuffled != in_order and sorted(shuffled) == sorted(in_order)
    else:
        assert judge(find(name), run(begun, namespace)[name]).status in (
            "wrong",
            "error",
            "stopped",
        )
