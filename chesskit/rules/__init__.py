"""The rules of chess, in plain Python. Start reading at pieces.py, then checks.py."""
