"""The lessons' three programs, as a learner might write them. The tests change their lines."""

import chesskit as ck


def validate_program(path):
    pieces = ck.read_pieces(path)
    target = input("Target square: ").strip()
    for piece in pieces:
        line = str(ck.can_move(piece.name, piece.square, target, piece.color))
        print(f"{line}")


def parse_entry(text):
    name, _, square = text.partition(" ")
    is_good = name in ("king", "queen", "rook", "bishop", "knight", "pawn") and len(square) == 2
    return (square, name) if is_good and square[1] in "12345678" else None


def capture_program():
    while not (white := parse_entry(input("White piece: "))):
        print("Type a piece and a square.")
    black = {}
    while len(black) < 16:
        text = input("Black piece, or done: ")
        if text == "done" and len(black) > 0:
            break
        if (entry := parse_entry(text)) and entry[0] not in (white[0], *black):
            black[entry[0]] = entry[1]
            print("Added.")
        else:
            print("Refused.")
    pieces = [f"{name} at {square}" for square, name in black.items()]
    found = ck.captures(f"{white[1]} {white[0]}", pieces)
    for piece in found:
        print(piece)
    if len(found) == 0:
        print("No captures")


def show(game):
    board = game.grid()
    for number in range(8):
        print(number, " ".join(board[number]))
    print(f"It is {game.turn}'s turn.")


def play_program():
    game = ck.Game(rules=ck.SIMPLE, first=input("Who starts, white or black? "))
    show(game)
    while True:
        words = input("Your move: ").split()
        if len(words) != 4 or not "".join(words).isdigit():
            print("Type four numbers.")
            continue
        r1, c1, r2, c2 = words
        if not game.judge(move := f"{r1} {c1} {r2} {c2}"):
            print("That move is not allowed.")
            continue
        game.play(move)
        show(game)
        if input("Go on? [Y/n] ") == "n":
            return
