"""Judging the three assignments as whole programs, in a lesson or in a process of their own."""
