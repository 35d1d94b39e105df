"""What the checker says about each known mistake in a piece's rule."""

STAYS_PUT = (
    "Your function allows staying put, but a move has to end on a different square. "
    "What do your conditions say when start and target are the same?"
)
MISSING_ABS = (
    "Your rule works in some directions but not in their mirror images. A difference such as "
    "x2 - x1 can be negative: allow for both signs, or take abs of the difference."
)
MIXED_AXES = (
    "Columns and rows are mixed up: somewhere an x is used where a y belongs, or the other way "
    "round. x is the column and y is the row; check each name."
)
AND_FOR_OR = (
    "Your function refuses every real move, so something in it can never be true. Try each part "
    "alone on one move. Is there an and that should be an or, a < that should be <=, or a "
    "function's name without its parentheses?"
)
ALLOWS_ALL = (
    "Your function allows every move. If you joined conditions with or, remember that one true "
    "condition is then enough, and that a bare number such as 2 counts as true."
)
OR_FOR_AND = (
    "A move passes as soon as one of its two distances is right, whatever the other is. "
    "Both have to hold: look at where you used or and where and."
)
NO_STRAIGHT = "The straight moves, along a rank or file, are left out; only diagonal ones pass."
NO_DIAGONAL = "The diagonal moves are left out; only straight ones pass."
ONE_LINE = "Only one of the two straight lines works: a move may run along a rank or along a file."
ONE_STEP = "Your piece goes only one square, but it may slide any distance along its line."
NOT_STRAIGHT = (
    "You take every move that is not straight for a diagonal. On a diagonal, how does the "
    "distance across compare with the distance up or down?"
)
NOT_DIAGONAL = "You take every move that is not diagonal for a straight one, but many are neither."
SAME_COLOR = (
    "You take every square of the same color for a diagonal. A diagonal does keep its color, "
    "but most squares of that color are not on it."
)
SUMS_DISTANCES = (
    "You add the two distances together, and moves of another shape have the same total. "
    "Each distance matters by itself."
)
ONE_AXIS = (
    "Your function looks at one axis only. A move has a distance across and a distance up or "
    "down, and both must be right."
)
HALF_THE_JUMPS = (
    "You have the L along one axis only. Its long side can run across the board, or up and down."
)
SQUARE_JUMPS = (
    "Your knight may go equally far both ways, but an L has a long side and a short side."
)
EXACT_TEXT = "Text must match exactly, with quotes and small letters."
NO_BRANCH = f"Perhaps no branch matched. {EXACT_TEXT}"
TYPO = (
    "Nearly all the jumps are right, so one of your offsets is probably mistyped, repeated or "
    "left out. Compare the marked squares with your list."
)
BACKWARD = "Your pawn can also go backward. Direction matters here, and abs throws it away."
SAME_DIRECTION = (
    "Both colors move in the same direction. White and Black face each other, so the color has "
    "to decide which way is forward."
)
WRONG_WAY = "Both pawns go the wrong way. White starts at the low ranks and goes up."
NO_DOUBLE_STEP = "The double step never works: from its home rank a pawn may also go two squares."
DOUBLE_ANYWHERE = (
    "Your pawn takes the double step from anywhere. Where must it stand to be allowed one?"
)
WRONG_HOME = (
    "The double step starts from the wrong rank. Where does each color's pawn begin a game?"
)
DOUBLE_STEP_ONLY = (
    "The single step is right; the trouble is in the double step. Both its starting rank and its "
    "direction depend on the color."
)
ONLY_DOUBLE = "From its home rank your pawn has to go two squares, but one is allowed too."
LEAVES_FILE = "Your pawn can leave its file. With nothing to capture, x must not change."
SWAPPED_AXES = "The axes are swapped: your pawn moves sideways. Forward is a change in y, not in x."
