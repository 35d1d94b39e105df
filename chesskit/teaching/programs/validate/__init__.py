"""The program that validates a move for each piece in a file."""
