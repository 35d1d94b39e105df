"""Exercises, their verdicts, and what can be learned from wrong answers without the code."""
