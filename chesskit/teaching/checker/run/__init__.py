"""Calling a learner's code safely, and finding its source."""
