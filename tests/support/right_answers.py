"""For every exercise, a right answer written unlike the lesson's.

Each is source code, run after the solutions of its lesson, or (old, new) edits to the solution.
"""

XY = "lambda x1, y1, x2, y2: "
PAWN = "lambda x1, y1, x2, y2, c: "
UP = "(1 if c == 'white' else -1)"
HOME = "(2 if c == 'white' else 7)"
SQUARES = "[(x, y) for x in range(1, 9) for y in range(1, 9)]"

OTHER_RIGHT_ANSWERS = {
    "steps_right": "lambda a, b: -(a - b)",
    "on_board": "lambda x, y: min(x, y) > 0 and max(x, y) < 9",
    "same_square": XY + "not (x1 - x2 or y1 - y2)",
    "king": XY + "0 < (x2 - x1) ** 2 + (y2 - y1) ** 2 < 3",
    "gap": "lambda a, b: max(a, b) - min(a, b)",
    "rook": XY + "(x1 == x2) ^ (y1 == y2)",
    "bishop": XY + "x1 != x2 and (x1 + y1 == x2 + y2 or x1 - y1 == x2 - y2)",
    "queen": XY + "ck.can_move('queen', (x1, y1), (x2, y2))",
    "knight": XY + "int(abs((x2 - x1) * (y2 - y1)) == 2)",
    "knight_moves": f"lambda a, b: {{s for s in {SQUARES} if knight(a, b, *s)}}",
    "mobility": f"lambda: {{s: len(ck.reachable('knight', s)) for s in {SQUARES}}}",
    "two_jumps": "lambda x, y: list({b for a in knight_moves(x, y) for b in knight_moves(*a)})",
    "forward": "lambda color: {'white': 1, 'black': -1}[color]",
    "pawn_step": PAWN + f"(x2, y2) == (x1, y1 + {UP})",
    "pawn": PAWN + f"x1 == x2 and 0 < (y2 - y1) * {UP} <= 1 + (y1 == {HOME})",
    "pawn_capture": PAWN + f"x2 in (x1 - 1, x1 + 1) and y2 == y1 + {UP}",
    "parse_square": "lambda text: (int(text[0], 36) - 9, int(text[1:]))",
    "parse_row": [
        (
            "return Piece(name.strip(), color.strip(), x, y)",
            "return SimpleNamespace(name=name.strip(), color=color.strip(), x=x, y=y)",
        )
    ],
    "read_file": "lambda path: [parse_row(r) for r in Path(path).read_text().split('\\n') if ',' in r]",
    "can_reach": "lambda name, color, *m: m[2:] in ck.reachable(name, m[:2], color)",
    "validate_program": [('input("Target square: ")', 'print("Where to move?") or input()')],
    "empty_board": "lambda: [['.' for _ in range(8)] for _ in range(8)]",
    "direction": "lambda a, b: max(-1, min(1, b - a))",
    "squares_between": "lambda a, b, c, d: [[a + n * direction(a, c), b + n * direction(b, d)] for n in range(1, max(abs(c - a), abs(d - b)))]",
    "path_is_clear": "lambda board, *m: {board[r][c] for r, c in squares_between(*m)} <= {'.'}",
    "pawn_can_advance": "lambda b, r, c, r2, c2: c == c2 and b[r2][c] == '.' and (r2 - r == (1 if b[r][c] == 'p' else -1) or (b[r][c], r, r2) in [('P', 6, 4), ('p', 1, 3)] and b[(r + r2) // 2][c] == '.')",
    "parse_entry": f"lambda text: {{(n, 'abcdefgh'[s[0] - 1] + str(s[1])): (n, s) for n in NAMES for s in {SQUARES}}}.get(tuple(text.lower().split()))",
    "add_black": "lambda black, white, text: (e := parse_entry(text)) is not None and e[1] not in [white, *black] and len(black) < 16 and not black.update({e[1]: e[0]}) or bool(print('no'))",
    "short_captures": "captures",
    "captures": "lambda name, s, black: [p.square for p in ck.captures(f'{name} {s[0]} {s[1]}', [f'{n} {x} {y}' for (x, y), n in black.items()])]",
    "capture_program": [
        ('print("Added.")', 'print("OK:", text.replace(" ", " at "))'),
        ('print(f"{black', 'print(f" - You can take the {black'),
        ('"No captures"', '"Nothing to take."'),
    ],
    "start_board": "lambda: ck.Game().grid()",
    "fits_rule": [("abs(dr) <= 1 and abs(dc) <= 1", "dr * dr + dc * dc < 3")],
    "is_legal": [
        ("not 0 <= index <= 7", "index not in range(8)"),
        ('letter.isupper() != (color == "white")', 'letter.islower() == (color != "black")'),
    ],
    "make_move": "lambda b, r1, c1, r2, c2: b[r2].__setitem__(c2, b[r1][c1]) or b[r1].__setitem__(c1, '.') or b",
    "play_program": [
        ('print(number, " ".join(board[number]))', "print(board[number])"),
        ('print(f"It is {color}\'s turn.")', "pass"),
        ('"Your move: "', 'f"{color.upper()}> "'),
    ],
    "count_moves": "lambda fen: ck.perft(fen, 1)",
    "can_castle": "lambda fen: ck.Game(fen).judge('0-0-0') or ck.Game(fen).judge('0-0')",
    "checking_moves": [("found.append(candidate)", "found.insert(0, str(candidate))")],
    "mates_in_one": [("position.outcome == ck.Outcome.CHECKMATE", "not position.legal_moves()")],
    "camel": XY + "(x2 - x1) ** 2 + (y2 - y1) ** 2 == 10",
    "all_directions": "lambda a, b: {(x, y) for x in range(-7, 8) for y in range(-7, 8) if {abs(x), abs(y)} == {a, b}}",
    "Leaper": [("(x2 - x1, y2 - y1) in self.steps", "(abs(x1 - x2), abs(y1 - y2)) in self.steps")],
    "Rider": [("range(1, 8)", "range(9, 0, -1)")],
    "archbishop": "lambda: ck.invent('cardinal', rides=[(-1, 1)], leaps=[(2, 1), (1, 1)])",
    "next_ring": "lambda ring, seen: {b for a in ring for b in ck.reachable('knight', a)} - set(seen)",
    "knight_distance": "lambda start, target: len(knight_route(start, target)) - 1",
    "knight_route": [
        ('ck.reachable("knight", origin)', 'sorted(ck.reachable("knight", origin), reverse=True)')
    ],
    "star_par": "lambda s, stars: min((knight_distance(s, t) + star_par(t, [u for u in stars if u != t]) for t in stars))",
    "king_cases": "lambda: [(1, 1, 2, 1, True), (8, 8, 7, 7, True), (2, 2, 2, 2, False), (5, 5, 4, 1, False)]",
    "bishop_cases": "lambda: [(1, 8, 8, 1, True), (1, 1, 2, 2, True), (1, 1, 1, 1, False), (1, 1, 2, 4, False)]",
    "pawn_cases": [('(5, 4, 5, 3, "white", False)', '(1, 4, 1, 5, "black", False)')],
    "find_bug": "lambda a, b: next((m for m in product(range(8, 0, -1), repeat=4) if a(*m) != b(*m)), None)",
    "is_light": """
def is_light(x, y):
    return (x - y) % 2
""",
    "square_at": """
def square_at(number):
    row, column = divmod(number, 8); return [column + 1, row + 1]
""",
    "column_number": """
def column_number(letter):
    return ord(letter.upper()) - 64
""",
    "column_letter": """
def column_letter(x):
    return chr(x + 96)
""",
    "verdict_line": """
def verdict_line(name, x1, y1, x2, y2, allowed):
    return '%s at %c, %d can %smove to %c, %d' % (name.capitalize(), x1 + 64, y1, '' if allowed else 'NOT ', x2 + 64, y2)
""",
    "write_pawns": """
def write_pawns(path, color):
    row = {'white': 2, 'black': 7}[color]
    with open(path, 'w') as f: f.write('\\n'.join(f'Pawn, {color}, {c}, {row}' for c in 'abcdefgh'))
""",
    "count_color": """
def count_color(path, color):
    with open(path) as f: return f.read().count(color)
""",
    "ask_piece": """
def ask_piece():
    print('Name, then row'); a, b = input(), input(); return [a.lower().strip(), int(b)]
""",
    "material": """
def material(pieces):
    worth = dict(pawn=1, knight=3, bishop=3, rook=5, queen=9)
    return sum(worth.get(pieces[square], 0) for square in pieces)
""",
    "place_black": """
def place_black(black, white_square, name, square):
    if square in [white_square, *black] or len(black) > 15: print('No.'); return False
    black.update({square: name}); print('Added.'); return True
""",
    "nothing_between": """
def nothing_between(start, target, pieces):
    (a, b), (c, d) = start, target; n = max(abs(c - a), abs(d - b))
    return all((a + (c - a) // n * k, b + (d - b) // n * k) not in pieces for k in range(1, n))
""",
    "squares_of": """
def squares_of(pieces, name):
    return sorted(at for at, kind in pieces.items() if kind == name)
""",
    "print_captures": """
def print_captures(found, black):
    if not found: print('No captures')
    for at in found: print(black[at], 'at', chr(96 + at[0]) + str(at[1]))
""",
    "is_square": """
def is_square(text):
    return text in [a + b for a in 'abcdefgh' for b in '12345678']
""",
    "parse_color": """
def parse_color(text):
    return dict(w='white', white='white', b='black', black='black').get(text.lower().strip())
""",
    "ask_until": """
def ask_until(question, parse):
    value = parse(input(question))
    while value is None: print('No.'); value = parse(input(question))
    return value
""",
    "color_of": """
def color_of(letter):
    if letter != '.': return 'white' if letter in 'KQRBNP' else 'black'
""",
    "show_board": """
def show_board(board, color):
    rows = [f'{n} ' + ''.join(c + ' ' for c in row) for n, row in enumerate(board)]
    print('  0 1 2 3 4 5 6 7', *rows, 'It is ' + color + "'s turn.", sep='\\n')
""",
    "parse_move": """
def parse_move(text):
    try: a, b, c, d = map(int, text.split())
    except ValueError: return None
    return a, b, c, d
""",
    "count_routes": """
def count_routes(right, up):
    import math; return math.comb(right + up, right)
""",
    "is_safe": """
def is_safe(queens, x, y):
    return all(a != x and b != y and abs(a - x) != abs(b - y) for a, b in queens)
""",
    "add_queens": """
def add_queens(queens, watch):
    x = len(queens) + 1
    if x == 9: return queens
    for y in range(8, 0, -1):
        if all(b != y and x - a != abs(b - y) for a, b in queens):
            if full := add_queens([*queens, (x, y)], watch): return full
""",
}

KNIGHTS = "{tuple(s) for k in %s for s in ck.reachable('knight', k)}"
PIECE = """
class {0}:
    def __init__(self, color, limit=8):
        self.color, self.far = color, limit
    def count_moves(self, x, y):
        return len([s for s in {1} if self.can_move(x, y, *s)])
    def can_move(self, x1, y1, x2, y2):
        near, far = sorted([abs(x2 - x1), abs(y2 - y1)])
        return {2}
"""
OTHER_RIGHT_ANSWERS |= {
    "squares_in": "lambda a, b: sum([a] * b)",
    "army_points": "lambda p, k: k + k + k + p",
    "trade_gain": "lambda r, p: -p + r * 5",
    "announce_move": "lambda n: print(f'Move {n}\\nWhite to play')",
    "rook_points": "lambda n: n * 5.0",
    "pieces_left": "lambda n: -(n - 16)",
    "clock_seconds": "lambda m, e: 120 * m + e + e",
    "is_pawn_row": "lambda y: 1 < y < 3",
    "in_top_right": "lambda x, y: min(x, y) > 4",
    "is_on_rim": "lambda x, y: bool({x, y} & {1, 8})",
    "is_inside_rim": "lambda x, y: 1 < x < 8 and 1 < y < 8",
    "pawn_worth": "lambda y: 1 + 8 * (y > 7)",
    "longest_step": "lambda y: {2: 2}.get(y, 1)",
    "who_leads": "lambda w, b: 'nobody' if w == b else ['Black', 'White'][w > b]",
    "clock_warning": "lambda s: 'fine' if s > 29 else 'hurry' if s else 'out of time'",
    "latest_move": "lambda game: game.pop()",
    "is_slider": "lambda n: n == 'rook' or n == 'bishop' or n == 'queen'",
    "is_knight_start": "lambda x, y: x in (2, 7) and y in (1, 8)",
    "after_step": "lambda a, b: [a[0] + b[0], a[1] + b[1]]",
    "print_game": "lambda game: print(*game, 'End', sep='\\n')",
    "count_slow_moves": "lambda times: sum(t > 60 for t in times)",
    "rows_to_queen": "lambda rows: [len(range(y, 8)) for y in rows]",
    "column_above": "lambda x, y: [(x, r) for r in range(9) if r > y]",
    "diagonal_neighbors": "lambda x, y: list(product([x - 1, x + 1], [y - 1, y + 1]))",
    "camp_squares": "lambda: {(n % 8 + 1, n // 8 + 1) for n in range(16)}",
    "columns_in_use": "lambda squares: sorted(dict(squares))",
    "rank_number": "lambda square: int(square.lstrip('abcdefgh'))",
    "piece_initial": "lambda name: name.title()[:1]",
    "move_sentence": "lambda *words: 'The %s goes from %s to %s.' % words",
    "percent_of_board": "lambda n: 100 * n / 8 / 8",
    "points_per_game": "lambda w, d, l: round((2 * w + d) / (2 * (w + d + l)), 2)",
    "average_moves": "lambda counts: sum(c / len(counts) for c in counts)",
    "move_spread": "lambda counts: counts.sort() or counts[-1] - counts[0]",
    "print_numbered": "lambda moves: [print(str(n + 1) + '.', moves[n]) for n in range(len(moves))]",
    "slowest_move": "lambda times: times.index(max(times)) + 1",
    "move_pairs": "lambda w, b: [w[n] + ' ' + b[n] for n in range(len(w))]",
    "print_score_sheet": "lambda w, b: [print(f'{n + 1}.', w[n], b[n]) for n in range(len(w))]",
    "square_of_piece": "lambda piece: piece[2:]",
    "moved_to": "lambda piece, x, y: piece._replace(x=x, y=y)",
    "names_of_color": "lambda pieces, color: [n for n, c, _, _ in pieces if c == color]",
    "allows_step_up": "lambda rule: bool(rule(x1=4, y1=4, x2=4, y2=5))",
    "count_targets": f"lambda rule, x, y: sum(rule(x, y, *s) for s in {SQUARES})",
    "is_reached_by_any": "lambda rules, *move: any(rule(*move) for rule in rules)",
    "promote_at": "lambda row, i: row.insert(i, row.pop(i).replace('P', 'Q'))",
    "row_with_rooks": "lambda n: list('R' + '.' * n + 'R')",
    "without_piece": "lambda row, i: row[:i] + ['.'] + row[i + 1 :]",
    "letter_below": "lambda board, r, c: [row[c] for row in board][r + 1]",
    "count_letter": "lambda board, letter: sum(row.count(letter) for row in board)",
    "moves_in_time": "lambda seconds, cost: seconds // cost",
    "diagonal_to_edge": "lambda x, y: list(zip(range(x, 9), range(y, 9)))",
    "free_squares": "lambda path: len(path) - len(''.join(path).lstrip('.'))",
    "pieces_in_row": "lambda row: list(filter(str.isalpha, row))",
    "has_doubled_pawns": "lambda columns: any(columns.count(c) > 1 for c in columns)",
    "attacked_by_knights": "lambda knights: " + KNIGHTS % "knights",
    "safe_squares": "lambda moves, knights: moves.difference(" + KNIGHTS % "knights" + ")",
    "fork_squares": "lambda a, b: " + KNIGHTS % "[a]" + " & " + KNIGHTS % "[b]",
    "column_index": "lambda x: list(range(1, 9)).index(x)",
    "letter_for": "lambda n: 'KQRBNP'['king queen rook bishop knight pawn'.split().index(n)]",
    "comment_on_row": "lambda y: 'Good.' if 0 < y < 9 else f'There is no row {y}.'",
    "ClubPlayer": "lambda name: SimpleNamespace(name=name, wins=0)",
    "MoveCounter": "class MoveCounter:\n    moves = 0\n    def tick(self):\n        self.moves += 1",
    "ChessClock": """
class ChessClock:
    def __init__(this, start):
        this.seconds = start
    def use(this, time):
        this.seconds -= min(time, this.seconds)
    def is_out(this):
        return not this.seconds
""",
    "PalaceGuard": PIECE.format("PalaceGuard", SQUARES, "(near, far) == (0, 1)"),
    "DragonKing": PIECE.format("DragonKing", SQUARES, "far == 1 or near == 0 < far"),
    "ShortCastle": PIECE.format("ShortCastle", SQUARES, "near == 0 < far <= self.far"),
    "count_orders": "__import__('math').factorial",
    "tournament_games": "lambda n: n * (n - 1) / 2",
    "count_climbs": "lambda n: round(1.618034 ** (n + 1) / 5**0.5)",
    "random_player": "lambda g: str(__import__('secrets').choice(g.legal_moves())).upper()",
    "finisher": """
def finisher(g):
    from copy import deepcopy
    found = __import__("random").sample(g.legal_moves(), 1)[0]
    for m in g.legal_moves():
        h = deepcopy(g)
        h.play(m)
        if h.in_check and not h.legal_moves():
            found = f"{m.start} {m.target}"
    return found
""",
    "play_game": """
def play_game(white, black):
    g = ck.Game()
    while g.legal_moves():
        g.play(white(g))
        white, black = black, white
    return g
""",
    "winner": "lambda g: {'white': 'black', 'black': 'white'}[g.turn] if g.in_check else 'draw'",
    "count_wins": """
def count_wins(white, black, games):
    results = [winner(play_game(white, black)) for _ in range(games)]
    return {result: results.count(result) for result in ("draw", "black", "white")}
""",
    "balance": """
def balance(game, worth=dict(zip("PNBRQK", [1, 3, 3, 5, 9, 0]))):
    letters = filter(str.isalpha, game.fen().split()[0])
    return sum(worth.get(c.upper(), 3) * (-1) ** c.islower() for c in letters)
""",
    "score": "lambda g: -1000 * g.in_check if g.outcome else balance(g) * (-1) ** (g.turn < 'w')",
    "move_value": "def move_value(g, m):\n    g = ck.Game(g.fen())\n    g.play(m)\n    return -score(g)",
    "greedy_player": "lambda g: sorted((move_value(g, m), m) for m in g.legal_moves())[-1][1]",
    "best_value": """
def best_value(g, depth):
    values = []
    for m in g.legal_moves() if depth else []:
        g.play(m)
        values.append(best_value(g, depth - 1))
        g.undo()
    return -min(values) if values else score(g)
""",
    "prize": """
def prize(g, m):
    letter = g.grid()[-m.target.rank][m.target.file - 1].lower()
    return dict(p=1, n=3, b=3, r=5, q=9).get(letter, 0)
""",
    "best_first": "lambda g: sorted(g.legal_moves(), key=lambda m: prize(g, m))[::-1]",
    "quick_value": """
def quick_value(g, depth, beta=float("inf"), alpha=-float("inf")):
    if not depth or g.outcome:
        return score(g)
    for m in best_first(g):
        g.play(m)
        alpha = max(alpha, -quick_value(g, depth - 1, -alpha, -beta))
        g.undo()
        if alpha >= beta:
            return alpha
    return alpha
""",
    "clever_player": """
def clever_player(g, depth=3):
    def worth(m):
        h = ck.Game(g.fen())
        h.play(m)
        return -best_value(h, depth - 1), move_value(g, m)
    return max(g.legal_moves(), key=worth)
""",
}
