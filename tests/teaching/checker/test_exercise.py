"""ck.exercise learns what to compare from the solution."""

import pytest

import chesskit as ck


def outcome(task, function):
    result = ck.check(task, function)
    return result.status, str(result)


def test_hints_mistakes_and_a_solution_that_sorts_on_the_way():
    def largest(numbers):
        numbers.sort()
        return numbers[-1]

    last = {"That is the last.": lambda numbers: numbers[-1]}
    task = ck.exercise("largest", largest, [[2, 1], [1, 3, 2]], hints=["Sort."], mistakes=last)
    assert ck.check(task, lambda numbers: max(numbers))
    result = ck.check(task, lambda numbers: numbers.pop())
    assert (result.mistake, result.diagnosis) == ("own_1", "That is the last.")
    assert "Sort." in ck.hint(task) and ck.solution(task).startswith("def largest")


def test_what_is_printed():
    task = ck.exercise("greet", lambda name: print("Hello,", name), ["Ada"])
    assert ck.check(task, lambda name: print(f"Hello, {name} "))
    status, report = outcome(task, lambda name: print(f"Hello,\N{NO-BREAK SPACE}{name}"))
    assert (
        status == "wrong"
        and r"should print 'Hello, Ada', but yours printed 'Hello,\xa0Ada'" in report
    )
    assert "printed nothing" in outcome(task, lambda name: f"Hello, {name}")[1]


def test_what_happens_to_the_arguments():
    in_place = ck.exercise("order", lambda items: items.sort(), [[2, 1]])
    assert ck.check(in_place, lambda items: items.reverse())
    assert "change items to [1, 2], but yours left" in outcome(in_place, lambda x: sorted(x))[1]
    assert "should be [1, 2], but yours left it as [2]" in outcome(in_place, lambda x: x.pop())[1]
    a_copy = ck.exercise("order", lambda items: sorted(items), [[2, 1]])
    assert "should leave items as it is" in outcome(a_copy, lambda x: x.sort() or x)[1]


def test_typed_input():
    task = ck.exercise("add", lambda: int(input()) + int(input()), [(), ()], typed=[[1, 2], "5\n5"])
    assert ck.check(task, lambda: sum(int(input("A number? ")) for _ in range(2)))
    status, report = outcome(task, lambda: int(input()) * int(input()))
    assert (
        status == "wrong"
        and "should give 3, but yours gave 2. The checker types these lines: 1 | 2" in report
    )


def test_rounding_and_order():
    tenths = ck.exercise("tenths", lambda n: {"sum": [n / 10]}, [3, 10])
    assert ck.check(tenths, lambda n: {"sum": [sum([0.1] * n)]})
    assert outcome(tenths, lambda n: {"sum": [n / 10 + 1e-6]})[0] == "wrong"
    for any_order, status in [(True, "passed"), (False, "wrong")]:
        task = ck.exercise("below", lambda n: list(range(n)), [12], any_order=any_order)
        assert ck.check(task, lambda n: [float(k) for k in range(n)][::-1]).status == status


def test_a_slow_solution_widens_the_budget():
    def count(n):
        return sum(1 for _ in range(n))

    assert ck.check(ck.exercise("count", count, [200_000]), count)


def test_a_solution_that_fails_is_explained():
    task = ck.exercise("inverse", lambda n: 1 / (n - n), [0, 1])
    with pytest.raises(
        ck.InputError, match=r"own solution fails on inverse\(0\).*ZeroDivisionError"
    ):
        ck.check(task, lambda n: n)
    with pytest.raises(ck.InputError, match="typed="):
        ck.check(ck.exercise("echo", lambda: input(), [()]), lambda: "")


@pytest.mark.parametrize(
    ("cases", "typed", "cure"), [([], None, "no cases"), ([1, 2], ["a"], "one list of lines")]
)
def test_an_exercise_that_can_not_be_made(cases, typed, cure):
    with pytest.raises(ck.InputError, match=cure):
        ck.exercise("nothing", abs, cases, typed=typed)


def test_edited_code_is_not_given_what_can_write(tmp_path):
    def wrong(path):
        if len(path.name) > 99:
            path.write_text("x")
        return 77

    task = ck.exercise("length", lambda path: len(path.name), [tmp_path / "a"])
    assert ck.check(task, wrong).fix is None and not (tmp_path / "a").exists()


@pytest.mark.parametrize(
    ("right", "given", "passes"),
    [
        ([1, 2], (1, 2), True),
        ([1, 2], {1, 2}, False),
        ({1, 2}, [1, 2], False),
        ({1, 2}, frozenset([2, 1]), True),
        ({"a": 1}, [("a", 1)], False),
        ([{"a": 0.3}], ({"a": 0.1 + 0.2},), True),
        ([[]], [{}], False),
    ],
)
def test_only_lists_and_tuples_are_alike(right, given, passes):
    assert bool(ck.check(ck.exercise("same", lambda: right, [()]), lambda: given)) is passes


def test_a_hidden_case_counts_and_is_never_shown():
    task = ck.exercise("double", lambda n: 2 * n, [2], hidden=[4321])
    result = ck.check(task, lambda n: 4 // (n != 4321))
    assert (result.status, result.mistake, result.failed, result.total) == (
        "wrong",
        "hidden_case",
        1,
        2,
    )
    assert "4321" not in str(result.to_dict()) + result._html()
    assert "Both cases pass" in str(ck.check(task, lambda n: n + n))


def test_an_answer_that_opens_a_number_closes_no_file_of_ours(tmp_path):
    def save(number):
        with open(number, "w") as file:
            file.write("theirs")

    with (tmp_path / "ours.txt").open("w") as ours:
        result = ck.check(ck.exercise("save", lambda number: 1, [ours.fileno()]), save)
        ours.write("ours")
    assert (tmp_path / "ours.txt").read_text() == "ours"
    assert "needs the name of a file" in str(result)


def test_a_judges_remark_is_shown_with_the_pass():
    sign = ck.exercise("size", abs, [-2], judge=lambda t: t.actual == -2 and "Mind the sign.")
    assert ck.check(sign, lambda n: n) and "Mind the sign." in str(ck.check(sign, lambda n: n))
    assert "Mind" not in str(ck.check(sign, abs))
