"""The classic assignments, as functions that the commands and the panels share."""
