"""Grading a class: reading hand-ins, running each in its own process, and writing the marks."""
