"""Marking a class: hand-ins, a process for each student, marks, and the pages on them."""
