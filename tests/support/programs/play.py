"""A right program for `play`. The tests change its lines to get other styles, and faults."""

board = [list(row) for row in ["rnbqkbnr", "p" * 8, *["." * 8] * 4, "P" * 8, "RNBQKBNR"]]
NAMES = {"k": "King", "q": "Queen", "r": "Rook", "b": "Bishop", "n": "Knight", "p": "Pawn"}


def side(cell):
    return "White" if cell.isupper() else "Black"


def show():
    for number, row in enumerate(board):
        print(number, " ".join(row))


def is_own(r, c):
    return 0 <= r < 8 and 0 <= c < 8 and board[r][c] != "." and side(board[r][c]) == turn


def is_legal(r1, c1, r2, c2):
    if not (is_own(r1, c1) and 0 <= r2 < 8 and 0 <= c2 < 8 and board[r2][c2] == "."):
        return False
    down, right, kind = r2 - r1, c2 - c1, board[r1][c1].lower()
    far, straight, slant = max(abs(down), abs(right)), down * right == 0, abs(down) == abs(right)
    if kind == "n":
        return abs(down * right) == 2
    pawn = (down, right) == (-1 if turn == "White" else 1, 0)
    fits = {"k": far == 1, "q": straight or slant, "r": straight, "b": slant, "p": pawn}[kind]
    path = (board[r1 + down // far * n][c1 + right // far * n] for n in range(1, far))
    return fits and all(cell == "." for cell in path)


def pair(prompt):
    return [int(word) for word in input(prompt).split()]


def ask():
    return pair("Your move: ")


turn = "Black" if input("Who starts, white or black? ") == "black" else "White"
show()
while True:
    print(f"{turn} to move.")
    r1, c1, r2, c2 = ask()
    if not is_legal(r1, c1, r2, c2):
        print("Illegal.")
        continue
    board[r2][c2], board[r1][c1] = board[r1][c1], "."
    turn = "Black" if turn == "White" else "White"
    show()
    if input("Go on? (y/n) ") != "y":
        break
