"""The chess in a report: move rules, boards, and panels that run a learner's code."""

from chesskit.teaching.chess_feedback.subject import teach_the_checker

teach_the_checker()
