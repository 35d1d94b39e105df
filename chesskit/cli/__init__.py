"""The terminal programs: one file for each command."""
