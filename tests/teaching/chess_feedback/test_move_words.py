import re
from random import Random

import chesskit as ck
from chesskit.teaching.chess_feedback.learners_rule import code_view
from chesskit.teaching.chess_feedback.move_words import STEPS, _all_phrases, name_steps
from tests.support.learner_code import answer


def test_a_phrase_never_names_a_move_that_it_should_not():
    random, phrases = Random(1), _all_phrases()
    for _ in range(40):
        within = set().union(*random.sample(list(phrases.values()), 3))
        steps = set(random.sample(sorted(within), min(len(within), 5)))
        first = min(steps)
        words = name_steps(steps, within, first, "and").removesuffix(", among others")
        named = [phrases[phrase] for phrase in re.split(", and |, ", words)]
        assert first in named[0] and all(each <= within <= STEPS for each in named)


def test_a_panel_is_shown_the_helper_that_decided():
    board = ck.Game().grid()
    page = code_view(answer("is_legal"), (board, "white", 6, 4, 4, 4), "e2 to e4")
    assert "pawn_rule(-2, 0, True) gave False" in page and "this refused e2 to e4" in page
    assert code_view(max, (1, 2), "e2 to e4") == ""
