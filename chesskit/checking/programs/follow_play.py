"""Find out how a `play` program starts, takes a move and goes on, then play games against it."""

import re
from collections.abc import Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from chesskit.checking.programs.boards import QUEEN, View, learn_views
from chesskit.checking.programs.faults import CRASHES, NEVER_ENDS, Fault, prompt_in, says, shape
from chesskit.checking.programs.games import SHORT, cut, long_games, plan_of, shortest
from chesskit.checking.programs.moves import NOT_PLAYED, WRONG_BOARD, Plan, judge_moves
from chesskit.checking.programs.player import YES_OR_NO, Dialect, Player
from chesskit.checking.programs.trials import Finding, Lost, Trials, likeliest, quoted
from chesskit.rules.colors import BLACK, COLORS, OPPONENT, WHITE, Color
from chesskit.rules.pieces import KING, PAWN, piece_of
from chesskit.running.transcript import lines_of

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
MOST_SINGLES = 80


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
    digits = [] if says(r"\by\b|yes/no", asked) else ["1"] * says(r"\b[01]\b", asked)
    return [
        *digits,
        *["yes"] * says("yes/no|yes or no", asked),
        "y",
        "yes",
        "Y",
        "Yes",
        "1",
        "",
        "n",
        "0",
        "2",
        *re.findall(r"\w+", asked)[-3:],
    ]


class Opening(NamedTuple):
    typed: list[str]
    views: list[View]
    color_question: tuple[int, str] | None  # the place of its answer, and the page that asks it

    def choosing(self, color: Color) -> list[tuple[str, ...]]:
        """The ways to choose a color, the likeliest first."""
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
        for line in typed:
            trials.type(process, line, joins=True)
        while process.is_waiting and len(typed) < 5 and "start" not in trials.settings:
            has_board, asked = learn_views(process.transcript.pages[0]), prompt_in(process.reply)
            if (
                question
                and shape(asked) == shape(prompt_in(question[1]))
                and not learn_views(process.reply)
            ):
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


def _dialects(page: str) -> dict[Dialect, float]:
    """Each way to type a move, and how unlikely it is after this page."""
    has_letters = says(r"\b[a-h][1-8]\b|\ba\W+b\W+c\W+d\b|a-h", page)
    hints = {",": r"\w, ?\w", "^c": r"\b(x|col\w*)\W+(and )?(y|row)\b"}  # of the question's own
    hinted = [sign for sign, hint in hints.items() if says(hint, prompt_in(page))]
    dialects = {}
    for axes, pairs, doubt in [
        (NUMBERS, NUMBER_PAIRS, 0.5),
        (LETTERS, LETTER_PAIRS, 1 - has_letters),
    ]:
        for ((rows, columns), a), (pair, b), (gap, c) in product(
            axes.items(), pairs.items(), GAPS.items()
        ):
            if "\n" not in pair or gap == "\n":
                move = gap.join(re.sub("[rc]", rf"{{\g<0>{end}}}", pair) for end in (1, 2))
                dialects[Dialect((), tuple(move.split("\n")), rows, columns)] = (
                    a + b + c + doubt - 1.2 * sum(says(h, pair) for h in hinted)
                )
    return dialects


def _sides(views: list[View]) -> dict[tuple[int, Color], float]:
    """Which view is right, and who starts. Unless the symbols tell, White is whoever can move."""
    for index, view in enumerate(views):
        white, black = (view.symbols[piece_of(PAWN, color)] for color in COLORS)
        if says("^w|w$|white", white) and not says("^w|w$|white", black):
            return {(index, WHITE): 0, (index, BLACK): 4}
    return {(0, WHITE): 0, (1, WHITE): 1.7}


def _first_move(trials: Trials, opening: Opening) -> tuple[Player, str]:
    """A player that has got a move onto the board, and that move."""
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


def _learn(trials: Trials, opening: Opening) -> Player:
    player, move = _first_move(trials, opening)
    # Java reads four numbers from one line even where it asks for them one by one.
    whole, line = player.dialect, " ".join(player.dialect.move)
    for parts in (line.split(" "), re.split(r"(?<=1\}) (?=\{.2)", line)):
        player.dialect = trials.settled(whole._replace(move=tuple(parts)))
        if (
            len(parts) > len(whole.move)
            and player.rehearse(move)
            and all(ask for _, ask in player.prompts)
        ):
            break
        player.dialect = whole
    whole = player.dialect = player.dialect._replace(go_on=())
    player.rehearse(move)
    trials.note(whole._replace(go_on=Dialect().go_on))
    answers = [(), *((answer,) for answer in _yes_answers(trials.runs[-1].pages[-1]))]
    for second in ("b7b6", "g8f6", "c2c3"):  # the last works if the turn never passes
        for player.dialect in trials.guesses(
            trials.settled(whole._replace(go_on=a)) for a in answers
        ):
            if player.rehearse(f"{move} {second}"):
                return player
    raise Lost("a way to go on after the first move")


def _confirmed(player: Player, plan: Plan, fault: Fault) -> Finding | None:
    """A fault counts once it comes back in a game where we can't have got out of step."""
    clean = cut(plan, fault.step - 1, fault.step)
    for short in (shortest(clean), clean, cut(plan, fault.step - 2, fault.step + 1)):
        run = player.play(short)
        if not (again := judge_moves(short, run, player.view)):
            continue
        *earlier, (_, move, _) = list(short.steps())[: again.step]
        page = run.pages[again.step]
        if again.mistake == NOT_PLAYED and len(lines_of(page)) > 8 and not player.view.read(page):
            raise Lost("the board after a move")
        if not all(is_legal for *_, is_legal in earlier):
            is_sure = (
                len(player.dialect.move) == 1 and player.asked_for(run.pages[again.step - 1]) == 0
            )
        else:  # a program may ask again for only the number that is out of range
            is_sure = again.mistake != WRONG_BOARD or bool(
                move and move.start.on_board and move.target.on_board
            )
        if is_sure or again.mistake not in (NOT_PLAYED, WRONG_BOARD, CRASHES, NEVER_ENDS):
            return Finding(1, "run", again, run.through(again.step))
    return None


def _singles(first: Color) -> Iterator[Plan]:
    """For a program that we lose after a refusal: the legal moves, then a run for each refusal."""
    games = [*long_games(first)]
    yield from (cut(game, len(game.moves), 0) for game in games)
    refusals = [(game, at) for game in games for at, step in enumerate(game.steps()) if not step[2]]
    yield from (cut(game, at, at + 1) for game, at in Random(1).sample(refusals, MOST_SINGLES))


def check(trials: Trials) -> Finding:
    opening = next(filter(None, (_open(trials, attempt) for attempt in (0, 1, 2, 3, None))), None)
    if not opening:
        raise Lost("the starting position")
    if any(says(QUEEN, opening.views[0].symbols[piece_of(KING, color)]) for color in COLORS):
        sentence = "At the start, the two queens must stand in the same column."
        return Finding(1, "run", Fault(WRONG_BOARD, sentence), trials.runs[-1])
    trials.note(Dialect(tuple(opening.typed)))
    player = _learn(trials, opening)
    dialect, [example] = player.dialect, plan_of(WHITE, "e2e3").moves
    assert example
    trials.found.append(
        f"The move e2 to e3 is typed as {quoted(player.lines_for(example))}, and a white pawn is "
        f'drawn as "{player.view.symbols[piece_of(PAWN, WHITE)]}".'
        + (f" It goes on after {quoted(dialect.go_on)}." if dialect.go_on else "")
    )
    tried, is_in_step = 0, True

    def plans() -> Iterator[Plan]:
        yield from (plan_of(player.first, moves) for moves in SHORT)
        yield from long_games(player.first)
        yield from () if is_in_step else _singles(player.first)

    for plan in plans():
        run = player.play(plan)
        fault = judge_moves(plan, run, player.view)
        if fault and (finding := _confirmed(player, plan, fault)):
            return finding
        done = fault.step - 1 if fault else len(run.pages) - 1
        if fault and fault.mistake != NOT_PLAYED and len(plan.moves) > 5:
            raise Lost("what it does after it refuses a move")
        tried, is_in_step = tried + done, is_in_step and len(plan.moves) - done <= 1
    if opening.color_question and not any(
        Player(trials, dialect._replace(start=start), player.view, OPPONENT[player.first]).rehearse(
            "b2b3"
        )
        for start in [*opening.choosing(BLACK), *opening.choosing(WHITE)[1:]]
    ):
        sentence = f"{player.first.title()} moves first, whichever color is chosen."
        return Finding(1, "run", Fault("first_color", sentence), trials.runs[-1])
    return Finding(tried, "move")
