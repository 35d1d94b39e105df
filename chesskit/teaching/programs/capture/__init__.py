"""The program that finds what a white piece can capture."""
