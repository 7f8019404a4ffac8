"""The action cards, and the sounds that stand for them."""

from collections.abc import Collection, Iterable

from voice.protocol.actions import Say, SayKind

CORRECT, WRONG = "correct", "wrong"
FLAT, STAND, TURN = "lie flat", "stand up", "turn"
SQUARE, ROUND, RECTANGULAR = "square block", "round block", "rectangular block"
GREEN, BLUE, RED = "green", "blue", "red"
ABOVE, BELOW, BETWEEN, INSIDE = "above", "below", "between the two", "inside"
LEFT, RIGHT, BEHIND, FRONT = "to the left", "to the right", "behind", "in front"

SHAPES = (SQUARE, ROUND, RECTANGULAR)
COLOURS = (GREEN, BLUE, RED)
# Steps on the table as the builders see it: to the right, and away from them.
SIDES = {LEFT: (-1, 0), RIGHT: (1, 0), FRONT: (0, -1), BEHIND: (0, 1)}
PLACES = (ABOVE, BELOW, BETWEEN, INSIDE, *SIDES)

# What each level adds, in the handfuls in which it is taught.
HANDFULS: dict[str, tuple[tuple[str, ...], ...]] = {
    "easy": (SHAPES, (FLAT, STAND, TURN), (ABOVE, BELOW, CORRECT, WRONG)),
    "advanced": ((GREEN, BLUE), (LEFT, RIGHT, BETWEEN)),
    "expert": ((RED, FRONT, BEHIND, INSIDE),),
}
LEVELS = tuple(HANDFULS)

CALL_ENDS = ("booga", "bati")  # of the two calls, and so on no card

Lexicon = dict[str, str]  # action to sound


def levels_up_to(level: str) -> tuple[str, ...]:
    return LEVELS[: LEVELS.index(level) + 1]


def handfuls(level: str) -> tuple[tuple[str, ...], ...]:
    return tuple(handful for each in levels_up_to(level) for handful in HANDFULS[each])


def actions_of(level: str) -> tuple[str, ...]:
    return tuple(action for handful in handfuls(level) for action in handful)


def colours_in(actions: Collection[str]) -> tuple[str, ...]:
    """Green blocks are always in play, even before there is a sound for green."""
    return tuple(colour for colour in COLOURS if colour == GREEN or colour in actions)


def grunt(
    lexicon: Lexicon, run: Iterable[str], kind: SayKind = "line", voice: int = 0, pace: float = 1.0
) -> Say:
    return Say(" ".join(lexicon[action].upper() for action in run), kind, "grunt", voice, pace)
