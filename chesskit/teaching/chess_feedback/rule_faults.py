"""What a wrong move rule really does, going by its answers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from chesskit.drawing.diagram import Diagram, comparison_marks, diagram_of
from chesskit.rules.colors import COLORS
from chesskit.rules.paths import Direction
from chesskit.rules.pieces import KINDS, PAWN, Piece, PlacedPiece, piece_of
from chesskit.rules.squares import SQUARES, Square
from chesskit.teaching.checker.judge.records import Mistake
from chesskit.teaching.chess_feedback.move_words import name_step, name_steps
from chesskit.wording import listing

STAYS_PUT = Mistake(
    "stays_put", "Your rule allows staying put, but a move has to end on a different square."
)
ALSO_STAYS_PUT = "It also allows staying put."


class Question(NamedTuple):
    """May the piece go from start to target? It is alone, unless there is a board."""

    piece: Piece | None
    start: Square
    target: Square
    board: Any = None  # 8 rows of 8 letters
    player: str = ""

    @property
    def step(self) -> Direction:
        return self.target[0] - self.start[0], self.target[1] - self.start[1]

    @property
    def is_a_move(self) -> bool:
        return self.start != self.target and self.start.on_board and self.target.on_board

    def is_beside(self, other: "Question") -> bool:
        """Whether the two differ only in their targets."""
        return self[:2] == other[:2] and self[3:] == other[3:]

    def __str__(self) -> str:
        return f"{self.start} to {self.target}"


class Ruling(NamedTuple):
    question: Question
    right: bool
    given: bool


class RuleFault(NamedTuple):
    lead: Ruling  # the simplest example of the largest fault
    mistake: Mistake | None
    behavior: str = ""
    aside: str = ""


def rule_diagram(asked: Question, answers: Iterable[Ruling]) -> Diagram:
    """The position of one question, with the answers for every target marked on it."""
    here = [answer for answer in answers if answer.question.is_beside(asked)]
    right = {answer.question.target for answer in here if answer.right}
    given = {answer.question.target for answer in here if answer.given}
    marks = comparison_marks(asked.start, right, given) | {"last": {asked.target}}
    return Diagram(pieces_of(asked), marks=marks)


def pieces_of(asked: Question) -> list[PlacedPiece]:
    if asked.board is None:
        return [PlacedPiece(asked.piece, asked.start)] if asked.piece else []
    pieces = diagram_of([list(row) for row in asked.board]).pieces
    return [PlacedPiece(piece, square) for square, piece in pieces.items()]


def describe_rule(answers: Sequence[Ruling]) -> RuleFault:
    """Describe a lone piece's wrong rule. `answers` must have the simplest cases first."""
    wrong = [answer for answer in answers if answer.right != answer.given]
    stays = [answer for answer in wrong if answer.question.start == answer.question.target]
    moves = [answer for answer in answers if answer.question.is_a_move]
    extra = [answer for answer in moves if answer.given and not answer.right]
    missed = [answer for answer in moves if answer.right and not answer.given]
    aside = ALSO_STAYS_PUT if stays else ""
    if not extra and not missed:
        beyond = [answer for answer in wrong if answer not in stays]
        if beyond:
            end = "ends" if beyond[0].question.start.on_board else "starts"
            sentence = f"Your rule allows a move that {end} off the board."
            return RuleFault(beyond[0], Mistake("off_board", sentence), "", aside)
        return RuleFault(stays[0], STAYS_PUT, aside="Every other move is judged rightly.")
    larger, smaller = sorted([extra, missed], key=len, reverse=True)
    lead = larger[0]
    piece = lead.question.piece
    assert piece is not None
    who = f"Your {piece}" if piece.kind is PAWN else f"Your {piece.kind}"
    if whole := _whole_rule(who, moves):
        return RuleFault(lead, whole, "", aside)
    steps = _Steps(moves)
    first = steps.describe(larger)
    mistake = steps.inconsistency(lead)
    behavior = f"{who} {first}."
    if not mistake or mistake.id != "depends_on_start":
        if smaller:
            faults = f"wrongly {steps.describe(extra)}", steps.describe(missed)
            main, other = faults if larger is extra else faults[::-1]
            behavior = f"{who} {main}. Besides, it {other}."
        elif larger is extra:
            behavior = f"{who} makes all the right moves, but it also {first}."
    if len({answer.question.start for answer in moves}) < len(SQUARES):
        behavior = f"From the starting squares that were tried, y{behavior[1:]}"
    return RuleFault(lead, mistake, behavior, aside)


def _whole_rule(who: str, moves: Sequence[Ruling]) -> Mistake | None:
    if all(answer.given for answer in moves):
        return Mistake("allows_all", f"{who} can go to every square of the board.")
    if not any(answer.given for answer in moves):
        return Mistake("allows_none", f"{who} can never move: every real move is refused.")
    if all(answer.given != answer.right for answer in moves):
        return Mistake("opposite", f"{who} makes every wrong move and no right one.")
    own = moves[0].question.piece
    for piece in [piece_of(kind, color) for kind in KINDS for color in COLORS]:
        if all(given == (q.target in piece.routes[q.start].moving) for q, _, given in moves):
            if own and piece.kind is own.kind and (piece is own or piece.kind is not PAWN):
                return None
            name = piece if piece.kind is PAWN else piece.kind
            return Mistake("other_piece", f"{who} makes exactly the moves of a {name}.")
    return None


class _Steps:
    """A rule's answers, by the step from start to target."""

    def __init__(self, moves: Sequence[Ruling]) -> None:
        self.by_step: dict[Direction, list[Ruling]] = defaultdict(list)
        for answer in moves:
            self.by_step[answer.question.step].append(answer)

    def describe(self, wrong: Sequence[Ruling]) -> str:
        """Words for answers that are all wrongly allowed, or all missed."""
        allowed, first = wrong[0].given, wrong[0].question.step
        steady = {
            step
            for step, answers in self.by_step.items()
            if all(answer.given == allowed for answer in answers)
        }
        if first not in steady:
            verb = "goes" if allowed else "does not go"
            return f"{verb} {name_step(*first)} {self._starts(first, wrong)}"
        steps = {answer.question.step for answer in wrong} & steady
        if not allowed:
            return f"never goes {name_steps(steps, steady, first, 'or')}"
        anywhere = ", from any square" if any(a.right for a in self.by_step[first]) else ""
        return f"goes {name_steps(steps, steady, first, 'and')}{anywhere}"

    def _starts(self, step: Direction, wrong: Sequence[Ruling]) -> str:
        starts = [answer.question.start for answer in wrong if answer.question.step == step]
        ranks = sorted({start.rank for start in starts})
        on_those = sum(answer.question.start.rank in ranks for answer in self.by_step[step])
        if on_those == len(starts) > len(ranks):
            return f"from rank {listing(ranks, 'or')}"
        return f"from some squares, such as {starts[0]}"

    def inconsistency(self, lead: Ruling) -> Mistake | None:
        """Find a move like the example that the rule gets right, and contrast the two."""
        x, y = lead.question.step
        if any(answer.right != lead.right for answer in self.by_step[x, y]):
            return None
        is_pawn = lead.question.piece is not None and lead.question.piece.kind is PAWN
        mirrors = [(-x, y)] if is_pawn else [(-x, y), (x, -y), (-x, -y)]
        for step in [(x, y), *mirrors]:
            for other in self.by_step.get(step, []):
                is_alike = not is_pawn or other.question.start.rank == lead.question.start.rank
                if is_alike and other.given == other.right == lead.right:
                    does, does_not = ("allows", "refuses")[:: 1 if lead.given else -1]
                    both = f"It {does} {lead.question} but {does_not} {other.question}"
                    if step == (x, y):
                        sentence = (
                            f"{both}, though that is the same step. Only the two differences "
                            "should matter: between the columns, and between the rows."
                        )
                        return Mistake("depends_on_start", sentence)
                    return Mistake("one_sided", f"{both}, which is its mirror image.")
        return None
