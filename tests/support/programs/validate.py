"""A right program for `validate`. The tests change its lines to get other styles, and faults."""


def can_move(name, color, x, y, to_x, to_y):
    if not all(1 <= number <= 8 for number in (x, y, to_x, to_y)) or (x, y) == (to_x, to_y):
        return False
    across, along = abs(to_x - x), abs(to_y - y)
    forward, home = (1, 2) if color == "white" else (-1, 7)
    return {
        "King": max(across, along) == 1,
        "Queen": across == along or across * along == 0,
        "Rook": across * along == 0,
        "Bishop": across == along,
        "Knight": across * along == 2,
        "Pawn": across == 0 and (to_y - y == forward or (y == home and to_y - y == 2 * forward)),
    }.get(name, False)


with open(input("Which file? "), encoding="utf-8") as file:
    rows = [line.strip().split(", ") for line in file]
letter, number = input("Target: ")
for name, color, x, y in rows:
    ok = can_move(name, color, ord(x) - 96, int(y), ord(letter) - 96, int(number))
    print(f"{name} at {x}, {y} {'can' if ok else 'can NOT'} move to {letter}, {number}")
