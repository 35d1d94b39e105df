"""Typing moves to a `play` program, and finding out how it starts, takes a move and goes on."""

import re
from itertools import product, takewhile
from typing import NamedTuple

from chesskit.rules.colors import BLACK, COLORS, OPPONENT, WHITE, Color
from chesskit.rules.paths import Move
from chesskit.rules.pieces import PAWN, piece_of
from chesskit.teaching.programs.boards import View, learn_views
from chesskit.teaching.programs.judges import Plan, forced
from chesskit.teaching.programs.play.games import plan_of
from chesskit.teaching.programs.process.process import Process
from chesskit.teaching.programs.requirements import Lost
from chesskit.teaching.programs.transcript import Transcript, lines_of, prompt_in, says, shape
from chesskit.teaching.programs.trials import Trials, likeliest

YES_OR_NO = r"\by(es)?\b.*\bno?\b|\bno?\b.*\byes\b|continue|keep|go on|play again"
# How rare each way is. In a square, r stands for the row and c for the column.
NUMBERS = {
    ("01234567", "01234567"): 0,
    ("12345678", "12345678"): 1,
    ("87654321", "12345678"): 2,
    ("76543210", "01234567"): 2,
}
LETTERS = {("87654321", "abcdefgh"): 0, ("87654321", "ABCDEFGH"): 2, ("12345678", "abcdefgh"): 2}
NUMBER_PAIRS = {"r c": 0, "c r": 1, "r,c": 2, "r\nc": 1, "c\nr": 2, "c,r": 3, "rc": 3}
LETTER_PAIRS = {"cr": 0, "c r": 2, "c\nr": 2, "r\nc": 3, "rc": 4}
GAPS = {" ": 0, "\n": 0, ",": 2, "": 2, " to ": 3, "-": 3}
WHICH_COLOR = r"colou?r|side|white.*black|black.*white"
WHERE = r"row|square|location|position|your move|piece to"
YES_ANSWERS = "y", "yes", "Y", "Yes", "1", "", "n", "0", "2"  # "Quit?" goes on after a no
YES_HINTS = {"y": r"\by\b", "yes": "yes/no|yes or no", "1": r"\b[01]\b"}


class MoveDialect(NamedTuple):
    start: tuple[str, ...] = ()  # what is typed before the first move
    move: tuple[str, ...] = ("{r1} {c1} {r2} {c2}",)
    rows: str = "01234567"  # their names, from the top
    columns: str = "01234567"  # from the left
    go_on: tuple[str, ...] = ("y",)


def _ending(page: str) -> list[str]:
    return [shape(line) for line in lines_of(page)[:-4:-1]]


class Player:
    def __init__(self, trials: Trials, dialect: MoveDialect, view: View, first: Color) -> None:
        self.trials, self.dialect, self.view, self.first = trials, dialect, view, first
        self.first_move, self.takes_turns = "", True
        self.prompts: list[tuple[int, list[str]]] = []  # each line of a move, with its question

    def lines_for(self, move: Move) -> list[str]:
        (left, top), (right, bottom) = self.view.squares[0][0], self.view.squares[-1][-1]

        def name(names: str, index: int) -> str:
            if 0 <= index < len(names):
                return names[index]
            beyond = ord(names[0]) + index * (ord(names[1]) - ord(names[0]))
            return str(beyond - ord("0")) if names.isdigit() else chr(beyond)

        fields = {}
        for number, (file, rank) in enumerate(move.squares, start=1):
            fields[f"r{number}"] = name(self.dialect.rows, (rank - top) * 7 // (bottom - top))
            fields[f"c{number}"] = name(self.dialect.columns, (file - left) * 7 // (right - left))
        return [line.format(**fields) for line in self.dialect.move]

    def asked_for(self, page: str, likeliest: int = 0) -> int | None:
        """Tell which line of a move the page asks for, by the known question most like its end."""
        ending = _ending(page)

        def likeness(known: tuple[int, list[str]]) -> tuple[int, bool]:
            pairs = takewhile(lambda pair: pair[0] == pair[1], zip(ending, known[1], strict=False))
            return len([*pairs]), known[0] == likeliest

        best = max(self.prompts, key=likeness, default=None)
        return best[0] if best and likeness(best)[0] else None

    def play(self, plan: Plan, is_learning: bool = False) -> Transcript:
        """Type each move as one step. Stop early if the program won't let go of a refused piece."""
        with self.trials.run() as process:
            self.trials.type(process, *self.dialect.start, joins=True)
            held = None  # the piece of a refused move, which the program may not let go of
            for _, move, is_legal in plan.steps():
                assert move
                begin = (held and self.asked_for(process.reply)) or 0
                wants_target = move.start == held and begin * 2 == len(self.dialect.move)
                if not process.is_waiting or (begin and not wants_target):
                    break
                self.type_move(process, move, begin, is_legal, is_learning)
                held = None if is_legal else move.start
        return process.transcript

    def type_move(
        self, process: Process, move: Move, begin: int, is_legal: bool, is_learning: bool
    ) -> None:
        for index, line in list(enumerate(self.lines_for(move)))[begin:]:
            if is_learning:
                self.prompts.append((index, _ending(process.reply)))
            elif not is_legal and index > begin and self.asked_for(process.reply, index) != index:
                break
            self.trials.type(process, line, joins=index > begin)
        for is_due in (is_legal, False):
            is_asked = is_due or says(YES_OR_NO, prompt_in(process.reply))
            if is_asked and self.asked_for(process.reply) is None:
                self.trials.type(process, *self.dialect.go_on, joins=True)

    def rehearse(self, moves: str) -> bool:
        """Learn its questions from a short game, and say whether a board shows the last move."""
        self.prompts, plan = [], plan_of(self.first, moves, self.takes_turns)
        *_, (position, move, _) = plan.steps()
        pages = self.play(plan, is_learning=True).pages[len(plan.moves) :]
        assert move
        return any(
            self.view.shows(forced(position.board, move), self.view.read(page)) for page in pages
        )


def _color_answers(page: str, color: Color) -> list[str]:
    """What to type for a color, going by the end of the page that asks."""
    asked = " ".join(lines_of(page)[-3:]).lower()
    digits = re.findall(r"\b[012]\b", re.sub(r"player \d", "", asked))[-2:]
    if asked.rfind(color) > asked.rfind(OPPONENT[color]):
        digits.reverse()
    words = [color[0], color] if says(r"(?<!')\bw\b", asked) else [color, color[0]]
    return [*digits[:1], *words, *(word.title() for word in words), color.upper(), *digits[1:]]


def _yes_answers(page: str) -> list[str]:
    asked = " ".join(lines_of(page)[-3:])
    hinted = [answer for answer, hint in YES_HINTS.items() if says(hint, asked)]
    return [*hinted, *YES_ANSWERS, *re.findall(r"\w+", asked)[-3:]]


class Opening(NamedTuple):
    typed: list[str]
    views: list[View]
    color_question: tuple[int, str] | None  # the place of its answer, and the page that asks it

    def choosing(self, color: Color) -> list[tuple[str, ...]]:
        """List the lines that might choose a color, the likeliest first."""
        if not self.color_question:
            return [tuple(self.typed)]
        at, page = self.color_question
        known = self.typed[at : at + 1] if color == WHITE else []
        answers = dict.fromkeys([*known, *_color_answers(page, color)])
        return [(*self.typed[:at], answer, *self.typed[at + 1 :]) for answer in answers]


def learn_opening(trials: Trials) -> Opening:
    for attempt in (0, 1, 2, 3, None):
        if opening := _open(trials, attempt):
            trials.note(MoveDialect(tuple(opening.typed)))
            return opening
    raise Lost("the starting position")


def _open(trials: Trials, attempt: int | None) -> Opening | None:
    """Answer until it has shown a board and wants a move. `attempt` picks the color's spelling."""
    typed, question = list(trials.settings.get("start", ())), None
    with trials.run() as process:
        trials.type(process, *typed, joins=True)
        while process.is_waiting and len(typed) < 5 and "start" not in trials.settings:
            has_board, asked = learn_views(process.transcript.pages[0]), prompt_in(process.reply)
            is_repeated = question and shape(asked) == shape(prompt_in(question[1]))
            if is_repeated and not learn_views(process.reply):
                return None
            if not has_board or says(r"^\W*(enter )?(your )?(choice|option)", asked):
                asked = " ".join(lines_of(process.reply)[-3:])
            is_color = says(WHICH_COLOR, asked) and not (has_board and says(WHERE, asked))
            if is_color and attempt is not None and not question:
                question = len(typed), process.reply
                typed.append(_color_answers(process.reply, WHITE)[attempt])
            elif has_board:
                break
            else:
                typed.append("y" if says(YES_OR_NO, asked) else "1")  # a menu, or a name
            trials.type(process, typed[-1], joins=True)
    views = learn_views(process.transcript.pages[0])
    return Opening(typed, views, question) if views and process.is_waiting else None


def _dialects(page: str) -> dict[MoveDialect, float]:
    """Give each way to type a move a rarity, going by the hints on this page."""
    has_letters = says(r"\b[a-h][1-8]\b|\ba\W+b\W+c\W+d\b|a-h", page)
    hints = {",": r"\w, ?\w", "^c": r"\b(x|col\w*)\W+(and )?(y|row)\b"}  # signs in its question
    hinted = [sign for sign, hint in hints.items() if says(hint, prompt_in(page))]
    dialects = {}
    for axes, pairs, doubt in (
        (NUMBERS, NUMBER_PAIRS, 0.5),
        (LETTERS, LETTER_PAIRS, not has_letters),
    ):
        for names, pair, gap in product(axes, pairs, GAPS):
            if "\n" not in pair or gap == "\n":
                move = gap.join(re.sub("[rc]", rf"{{\g<0>{end}}}", pair) for end in (1, 2))
                rarity = doubt + axes[names] + pairs[pair] + GAPS[gap]
                rarity -= 1.2 * sum(says(sign, pair) for sign in hinted)
                dialects[MoveDialect((), tuple(move.split("\n")), *names)] = rarity
    return dialects


def _sides(views: list[View]) -> dict[tuple[int, Color], float]:
    """Rank each view and first color. Unless the symbols tell, White is whoever can move."""
    for index, view in enumerate(views):
        white, black = (view.symbols[piece_of(PAWN, color)] for color in COLORS)
        if says("^w|w$|white", white) and not says("^w|w$|white", black):
            return {(index, WHITE): 0, (index, BLACK): 4}
    return {(0, WHITE): 0, (1, WHITE): 1.7}


def _first_move(trials: Trials, opening: Opening) -> tuple[Player, str]:
    """Guess until a move shows on the board, and return that player and that move."""
    starts = {start: 5 * bool(rank) for rank, start in enumerate(opening.choosing(WHITE))}
    dialects = _dialects(trials.runs[-1].pages[0])
    ways = likeliest(dialects, starts, _sides(opening.views), {"b2b3": 0, "g1f3": 3})
    guesses = ((trials.settled(d._replace(start=start)), *rest) for d, start, *rest in ways)
    for dialect, (side, first), move in trials.guesses(guesses):
        player = Player(trials, dialect, opening.views[side], first)
        if player.rehearse(move):
            return player, move
        if len(trials.runs[-1].typed) > len(dialect.start) + len(dialect.move):  # asked to go on
            player.dialect = trials.settled(dialect._replace(go_on=("1",)))
            if player.rehearse(move):
                return player, move
    raise Lost("a move that it accepts")


def _line_by_line(player: Player, move: str) -> MoveDialect:
    """Split a move into lines if it asks for each part, since Java also takes them all on one."""
    whole, line = player.dialect, " ".join(player.dialect.move)
    for parts in (line.split(" "), re.split(r"(?<=1\}) (?=\{.2)", line)):
        player.dialect = player.trials.settled(whole._replace(move=tuple(parts)))
        is_followed = len(parts) > len(whole.move) and player.rehearse(move)
        if is_followed and all(question for _, question in player.prompts):
            return player.dialect
    return whole


def learn_player(trials: Trials, opening: Opening) -> Player:
    player, move = _first_move(trials, opening)
    dialect, player.first_move = _line_by_line(player, move), move
    player.dialect = dialect._replace(go_on=())
    player.rehearse(move)
    trials.note(dialect)
    answers = [(), *((answer,) for answer in _yes_answers(trials.runs[-1].pages[-1]))]
    # The third move shows that the answer works each time, and does not choose a color.
    for takes_turns, more in ((True, "b7b6 h2h3"), (True, "g8f6 b1c3"), (False, "c2c3 h2h3")):
        for guess in trials.guesses(trials.settled(dialect._replace(go_on=a)) for a in answers):
            player.dialect, player.takes_turns = guess, takes_turns
            if player.rehearse(f"{move} {more}"):
                return player
    raise Lost("a way to go on after the first move")
