"""Searching for the small edits that fix a learner's code."""
