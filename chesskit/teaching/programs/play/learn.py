"""Find out how a `play` program starts, takes a move and goes on."""

import re
from itertools import product
from typing import NamedTuple

from chesskit.rules.colors import BLACK, COLORS, OPPONENT, WHITE, Color
from chesskit.rules.pieces import PAWN, piece_of
from chesskit.teaching.programs.boards import View, learn_views
from chesskit.teaching.programs.play.player import YES_OR_NO, MoveDialect, Player
from chesskit.teaching.programs.requirements import Lost
from chesskit.teaching.programs.transcript import lines_of, prompt_in, says, shape
from chesskit.teaching.programs.trials import Trials, likeliest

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


def learn_opening(trials: Trials) -> Opening:
    for attempt in (0, 1, 2, 3, None):
        if opening := _open(trials, attempt):
            trials.note(MoveDialect(tuple(opening.typed)))
            return opening
    raise Lost("the starting position")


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
