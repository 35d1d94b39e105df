"""Looking through a failing run for the signs of a misconception."""

from collections import Counter
from collections.abc import Iterator

from chesskit.teaching.checker.explain.replay import Run
from chesskit.teaching.checker.misconceptions import loops, names, results, values
from chesskit.teaching.checker.misconceptions.sign import Sign

# Each detector looks at one step at a time. Those that explain an error come first.
DETECTORS = [
    results.outside_the_try,
    loops.condition_never_changes,
    names.replaced_unread,
    names.missing_self,
    names.function_hidden,
    names.wrong_order,
    names.stored_on_the_class,
    results.none_kept,
    values.never_called,
    values.text_for_number,
    values.other_kind,
    values.several_values_as_one,
    values.bare_value,
    results.result_thrown_away,
    results.print_in_place,
    results.no_line_break,
    values.one_list_as_rows,
    names.parameter_rebound,
    names.alias_for_a_copy,
    names.changed_between_ifs,
    loops.opened_on_each_iteration,
    loops.changed_while_looped_over,
    loops.parameter_piles_up,
    loops.loop_variable_set,
    loops.reset_on_each_iteration,
    loops.index_of_an_equal,
    loops.return_in_loop,
]
RUNS_OF_A_LINE = 12  # detectors see only this many runs of a line, as later ones add little


def signs_in(run: Run) -> Iterator[Sign]:
    counts, steps = Counter[object](), []
    for step in run.steps:
        counts[step.node] += 1
        if counts[step.node] <= RUNS_OF_A_LINE and step.node is not step.call.function:
            steps.append(step)
    return (sign for detect in DETECTORS for step in steps for sign in detect(run, step))
