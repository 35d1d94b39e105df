"""Searching for the small edits that mend a learner's code."""
