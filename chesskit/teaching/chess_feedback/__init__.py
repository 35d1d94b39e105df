"""The chess in a report: move rules, boards, and panels that run a learner's code."""
