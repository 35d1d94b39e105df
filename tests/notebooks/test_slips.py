"""The cases must be strong enough: a slip in a solution may pass only if it changes nothing."""

import os
from dataclasses import replace
from random import Random

import pytest

from chesskit.teaching.checker.run.budget import Limits
from chesskit.teaching.checker.run.runner import Runner
from chesskit.teaching.workspace.folder import course_at
from tools.slips import slips_in, solved

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unharmed")]

# CHESSKIT_ALL_SLIPS=1 tries every one, which takes some minutes.
SLIPS_EACH = 10_000 if os.environ.get("CHESSKIT_ALL_SLIPS") else 8
QUICK = Limits(steps=300_000)


def passes(exercise, function, cases, limits=QUICK):
    mixed = [case for start in range(61) for case in cases[start::61]]
    with Runner(limits) as runner:
        return all(exercise.attempt(runner, function, case).passed for case in mixed)


def varied(value, alike, random):
    """Another value of the same sort, made from those that the cases have in its place."""
    other = random.choice(alike)
    if type(value) is int and all(type(each) is int for each in alike):
        return random.randint(min(alike), max(alike))
    if type(value) is str and "\n" not in value and value and other and len({*alike}) > 6:
        at = random.randrange(len(value))
        same_sort = [
            c
            for c in other
            if (c.isalpha(), c.isdigit()) == (value[at].isalpha(), value[at].isdigit())
        ]
        return value[:at] + random.choice(same_sort or value[at]) + value[at + 1 :]
    if type(value) is tuple and all(
        type(each) is tuple and len(each) == len(value) for each in alike
    ):
        return tuple(
            varied(part, [each[at] for each in alike], random) for at, part in enumerate(value)
        )
    if type(value) is dict and type(other) is dict:
        return dict(random.sample([*value.items(), *other.items()], max(len(value), len(other))))
    return other


def wider_cases(exercise, solution):
    """Inputs bred from the exercise's own. Where its solution and truth agree, they are fair."""
    random, key, found = Random(exercise.name), exercise.key.cases, []
    pool = random.sample(key, min(len(key), 200))
    columns = list(zip(*(case.arguments for case in pool), strict=True))
    for _ in range(min(1500, 20 * len(key)) if columns else 0):
        case = random.choice(key)
        arguments = tuple(
            varied(value, alike, random) if random.random() < 0.6 else value
            for value, alike in zip(case.arguments, columns, strict=True)
        )
        try:
            found += replace(
                exercise, make_cases=[case._replace(arguments=arguments)].copy
            ).key.cases
        except Exception:  # the truth has no answer there
            continue
    with Runner(QUICK) as runner:
        return [case for case in found if exercise.attempt(runner, solution, case).passed]


@pytest.mark.parametrize("name", course_at().names)
def test_a_slip_that_passes_is_no_slip(name):
    exercise = course_at().find(name)
    slips = slips_in(exercise.name)
    slips = Random(name).sample(slips, min(len(slips), SLIPS_EACH))
    survivors = [slip for slip in slips if passes(exercise, slip.function(), exercise.key.cases)]
    if survivors and exercise.key.cases[0].expected is not ...:
        wider = wider_cases(exercise, solved(exercise.name))
        wrong = [
            slip for slip in survivors if not passes(exercise, slip.function(), wider, Limits())
        ]
        assert [slip.source.split("\n")[slip.line - 1] for slip in wrong] == []
    assert not slips or len(survivors) < len(slips)
