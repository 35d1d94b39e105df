"""Each misconception is named on an exercise of no course, and only where it does the harm."""

import tempfile
from pathlib import Path
from textwrap import dedent, indent

import pytest

import chesskit as ck
from tests.support.learner_code import run_cell


def lines_written(function, items):
    with tempfile.TemporaryDirectory() as folder:
        function(path := str(Path(folder, "out.txt")), items)
        return Path(path).read_text().splitlines()


def save(path, xs):
    Path(path).write_text("".join(f"{x}\n" for x in xs))


def clear(xs):
    xs[:] = [0 for _ in xs]


class Box:
    def __init__(self, size):
        self.size = size

    def area(self):
        return self.size**2


LISTS = [([3, 1, 2],), ([4, 4, 6, 5],), ([2, 7],)]
TEXTS = ["a", "B", "Cd"]
EXERCISES = {
    "lower(text)": ck.exercise("f", lambda text: text.lower(), TEXTS),
    "is_upper(text)": ck.exercise("f", lambda text: text.isupper(), TEXTS),
    "is_ab(text)": ck.exercise("f", lambda text: text in ("a", "B"), TEXTS),
    "is_one(text)": ck.exercise("f", lambda text: int(text) == 1, ["1", "2"]),
    "has_one(text)": ck.exercise("f", lambda text: text == "1", ["1", "2", "x"]),
    "flip(text)": ck.exercise("f", lambda text: {"on": "off"}.get(text, "on"), ["off", "on"]),
    "total(xs)": ck.exercise("f", lambda xs: sum(xs), LISTS),
    "has_two(xs)": ck.exercise("f", lambda xs: 2 in xs, LISTS),
    "odd(xs)": ck.exercise("f", lambda xs: [x for x in xs if x % 2], LISTS),
    "longer(xs)": ck.exercise("f", lambda xs: [*xs, 0], LISTS),
    "doubled(xs)": ck.exercise("f", lambda xs: [2 * x for x in xs], LISTS),
    "places(xs)": ck.exercise("f", lambda xs: list(range(len(xs))), LISTS),
    "clear(xs)": ck.exercise("f", clear, LISTS),
    "near(n)": ck.exercise("f", lambda n: [n + 1, n + 2], [1, 5]),
    "grid(n)": ck.exercise("f", lambda n: [[1, 0], [0, 0]], [2]),
    "minus(b, a)": ck.exercise("f", lambda a, b: a - b, [(3, 1), (1, 5)]),
    "size(a, b)": ck.exercise("f", lambda a, b: abs(a - b), [(3, 1), (1, 5)]),
    "save(path, xs)": ck.exercise("f", save, LISTS, call=lines_written, compare="value"),
    "Box": ck.exercise("Box", Box, [2, 3], call=lambda Box, n: [Box(n), Box(9)][0].area()),
}
# The line to blame ends with a #. A ; stands for a line break.
WRONG = [
    ("result_unused", "lower(text)", "text.lower() #; return text"),
    ("result_unused", "total(xs)", "if xs:;  total(xs[1:]) #; return 0"),
    ("compares_only", "total(xs)", "t = 0; t == sum(xs) #; return t"),
    ("gives_none", "longer(xs)", "ys = list(xs); ys = ys.append(0) #; return ys"),
    ("prints_answer", "total(xs)", "print(sum(xs)) #"),
    ("bare_value", "is_ab(text)", "return bool(text == 'a' or 'B') #"),
    ("bare_value", "is_ab(text)", "return text == ('a' or 'B') #"),
    ("not_called", "is_upper(text)", "if text.isupper: #;  return True; return False"),
    ("text_for_number", "is_one(text)", "return text == 1 #"),
    ("needless_quotes", "is_upper(text)", "return text.isupper() == 'True' #"),
    ("return_in_loop", "has_two(xs)", "for x in xs:;  return x == 2 #"),
    ("reset_in_loop", "total(xs)", "for x in xs:;  t = 0 #;  t += x; return t"),
    (
        "changed_in_loop",
        "odd(xs)",
        "ys = list(xs); for y in ys:;  if y % 2 == 0:;   ys.remove(y) #; return ys",
    ),
    ("loop_variable_set", "doubled(xs)", "for x in xs:;  x = 2 * x #; return xs"),
    ("index_of_first", "places(xs)", "ys = []; for x in xs:;  ys += [xs.index(x)] #; return ys"),
    ("piles_up", "near(n)", "ys = []; for d in 1, 2:;  n = n + d #;  ys.append(n); return ys"),
    ("parameter_rebound", "clear(xs)", "xs = [0] * len(xs) #"),
    ("alias", "longer(xs)", "ys = xs #; ys.append(0); return ys"),
    ("shared_rows", "grid(n)", "rows = [[0] * n] * n #; rows[0][0] = 1; return rows"),
    ("hidden_function", "size(a, b)", "abs = abs(a - b) #; return abs"),
    (
        "both_branches",
        "flip(text)",
        "if text == 'on':;  text = 'off'; if text == 'off': #;  text = 'on'; return text",
    ),
    ("prints_to_screen", "save(path, xs)", "with open(path, 'w'):;  for x in xs:;   print(x) #"),
    (
        "opened_in_loop",
        "save(path, xs)",
        "for x in xs:;  with open(path, 'w') as file: #;   file.write(f'{x}\\n')",
    ),
    (
        "no_line_break",
        "save(path, xs)",
        "with open(path, 'w') as file:;  for x in xs:;   file.write(str(x)) #",
    ),
    ("missing_self", "Box", "def __init__(self, n):;  size = n #; def area(self):;  self.size"),
    (
        "stored_on_class",
        "Box",
        "def __init__(self, n):;  Box.size = n #; def area(self):;  return Box.size**2",
    ),
    ("replaced_unread", "total(xs)", "t = 0; for t in xs: #;  t += t; return t"),
    ("replaced_unread", "doubled(xs)", "xs = [1, 2] #; return [2 * x for x in xs]"),
    ("other_kind", "is_one(text)", "return text in [1, 1.0] #"),
    ("gives_none", "total(xs)", "xs = print(xs) #; return sum(xs)"),
    ("endless_loop", "total(xs)", "n = t = 0; while n < 3: #;  t += 1; return t"),
    (
        "outside_try",
        "has_one(text)",
        "n = int(text) #; try:;  return n == 1; except ValueError:;  return False",
    ),
]
# Each has the look of a misconception, and goes wrong for another reason.
HARMLESS = [
    ("is_one(text)", "try:;  int(text); except ValueError:;  return False; return text == '2'"),
    ("is_ab(text)", "return bool(text and text[0] == 'a')"),
    ("has_two(xs)", "for x in xs:;  if x == 3:;   return True; return False"),
    ("total(xs)", "t = 1; for x in xs:;  y = x;  t += y; return t"),
    ("doubled(xs)", "ys = []; for x in xs:;  x = 3 * x;  ys.append(x); return ys"),
    ("longer(xs)", "xs = list(xs); xs.append(1); return xs"),
    ("total(xs)", "x = 0; t = 1; for x in xs:;  t += x; return t"),
    ("doubled(xs)", "ys = []; for xs in xs:;  ys.append(3 * xs); return ys"),
    ("total(xs)", "print(xs); return sum(xs) + 1"),
    ("total(xs)", "t = 1; for x in xs:;  t += x;  x = 0; return t"),
]


def check(header, body):
    first = f"def {header}:" if "(" in header else f"class {header}:"
    lines = indent(dedent(body.replace("; ", "\n")), " ")
    name = header.partition("(")[0]
    return ck.check(EXERCISES[header], run_cell(f"{first}\n{lines}\n")[name])


@pytest.mark.parametrize(("mistake", "header", "body"), WRONG)
def test_it_is_named_and_its_line_is_blamed(mistake, header, body):
    result = check(header, body)
    assert result.mistake == mistake
    assert result.blame.text.endswith("#")


def test_the_manual_lists_each_one():
    manual = (Path(__file__).parents[3] / "docs/checker.md").read_text(encoding="utf-8")
    assert [mistake for mistake, *_ in WRONG if f"`{mistake}`" not in manual] == []


def test_parameters_in_the_wrong_order_are_blamed_on_the_first_line():
    result = check("minus(b, a)", "return a - b")
    assert (result.mistake, result.blame.line) == ("parameter_order", 1)
    assert result.fix.startswith("def minus(a, b):")


@pytest.mark.parametrize(("header", "body"), HARMLESS)
def test_the_look_of_one_is_not_enough(header, body):
    result = check(header, body)
    assert not result
    assert result.mistake not in {mistake for mistake, *_ in WRONG}
