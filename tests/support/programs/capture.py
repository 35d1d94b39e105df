"""A right program for `capture`. The tests change its lines to get other styles, and faults."""

import sys

NAMES = ["king", "queen", "rook", "bishop", "knight", "pawn"]
STEPS = {"rook": [(1, 0), (0, 1), (-1, 0), (0, -1)], "pawn": [(-1, 1), (1, 1)]}


def captures(kind, start, black):
    for right, up in STEPS[kind]:
        for count in range(1, 8 if kind == "rook" else 2):
            square = chr(ord(start[0]) + right * count) + str(int(start[1]) + up * count)
            if square in black:
                yield square
                break


def ask(prompt):
    return input(prompt).split()


white = ask("White piece: ")
while len(white) != 2 or white[0] not in STEPS:
    white = ask("A rook or a pawn, please: ")
black = {}
while len(black) < 16:
    words = ask("Black piece: ")
    if words == ["done"] and black:
        break
    if len(words) != 2 or words[1] in black or words[1] == white[1] or words[0] not in NAMES:
        print("That is not possible.", file=sys.stderr)
    else:
        black[words[1]] = words[0]
        print(f"Added {words[0]} on {words[1]}.")
found = list(captures(*white, black))
for square in found:
    print(f"{black[square]} at {square}")
