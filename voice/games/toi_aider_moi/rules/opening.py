"""What comes before the first card, which depends on what the family already knows."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules import challenge, models, questions
from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.activities import Activity, Offer, Speech
from voice.games.toi_aider_moi.rules.fetching import Fetching, FetchingMore, blocks_by_name
from voice.games.toi_aider_moi.rules.lesson import Lesson, Quiz, lay_cards, recap
from voice.games.toi_aider_moi.rules.lexicon import (
    COLOURS,
    HANDFULS,
    LEVELS,
    handfuls,
    levels_up_to,
)
from voice.games.toi_aider_moi.rules.naming import poses
from voice.games.toi_aider_moi.rules.practice import practice
from voice.games.toi_aider_moi.rules.state import State
from voice.protocol.actions import (
    Action,
)


def opening(state: State) -> list[Activity]:
    # Newcomers hear about cards and models once they know what the game is.
    learning = state.untaught and (state.is_new or state.record.known or state.setup.practice)
    first = [*([] if learning else _plans(state)), *challenge.offer(state)]
    return [*first, *_lessons(state)]


def _plans(state: State) -> list[Activity]:
    return [models.ChoosingPlans(state)] if models.is_due(state) else []


def _lessons(state: State) -> list[Activity]:
    setup, tonight, fresh = state.setup, state.record.tonight, state.untaught
    rules: list[Activity] = [Speech(state, questions.rules)] if setup.teach else []
    due = state.record.known and not tonight.refreshed
    refresher: list[Activity] = [Speech(state, _refresher)] if due else []
    tonight.refreshed |= not due
    if not fresh:
        # A referee who takes over in mid-evening has no refresher in which to ask for the cards.
        if setup.host == "referee" and not (due or tonight.laid_out):
            refresher = [Speech(state, _cards)]
        return [*refresher, *rules_if_due(state), *_fetch(state, LEVELS[0], ())]
    if state.record.known or setup.practice:
        return [*refresher, *hands_on(state, fresh), *rules]
    if state.is_new:
        key = "offer_practice" if tonight.welcomed else "welcome"
        tonight.welcomed = True

        def practise() -> list[Activity]:
            return [*hands_on(state, fresh), *rules]

        def listen() -> list[Activity]:
            return [
                *_plans(state),
                Speech(state, questions.all_the_rules),
                *_by_heart(state, fresh),
            ]

        return [Offer(state, key, yes=practise, no=listen, wishes=said.Teach | said.Practise)]
    return [*rules_if_due(state), *_by_heart(state, fresh)]


def rules_if_due(state: State) -> list[Activity]:
    """For players who have cut the opening short, by asking for something else."""
    return [Speech(state, questions.role)] if state.setup.teach and not state.round else []


def hands_on(state: State, actions: Sequence[str]) -> list[Activity]:
    """The practice cards that teach these actions, each level's after its blocks are fetched."""
    activities: list[Activity] = []
    for level in levels_up_to(state.setup.level):
        cards = [card for card in state.box.practice if card.level == level]
        activities += _fetch(state, level, actions)
        activities += [practice(state, card) for card in cards if set(card.adds) & set(actions)]
    return [*activities, Speech(state, _graduation), *_plans(state), Speech(state, _last_words)]


def lesson(state: State, actions: Sequence[str]) -> list[Activity]:
    """The sounds one after another, with no building."""
    groups = [[it for it in group if it in actions] for group in handfuls(state.setup.level)]
    quiz = Offer(state, "offer_quiz", lambda: [Quiz(state)])
    return [Lesson(state, [*filter(None, groups)], define=state.is_new, then=quiz)]


def _by_heart(state: State, fresh: Sequence[str]) -> list[Activity]:
    levels = levels_up_to(state.setup.level)
    return [*(part for it in levels for part in _fetch(state, it, fresh)), *lesson(state, fresh)]


def _fetch(state: State, level: str, fresh: Sequence[str]) -> list[Activity]:
    if state.setup.host == "builder":
        return []
    if level == LEVELS[0]:
        unasked = state.record.kit is None and not state.record.tonight.skipped
        return [Fetching(state)] if unasked and (state.setup.teach or state.setup.practice) else []
    colours = set(HANDFULS[level][0]) & set(COLOURS)
    return [FetchingMore(state, level)] if colours & set(fresh) else []


def _refresher(state: State) -> list[Action]:
    state.record.tonight.refreshed = True
    known = [action for action in state.actions if action in state.record.known]
    says = [state.say("refresher", "lesson")]
    if state.setup.host != "builder" and state.record.kit:
        get_out = state.say("get_out", "lesson", blocks=blocks_by_name(state))
        says = [get_out, *poses(state, kind="lesson"), *says]
    return [*says, *lay_cards(state), *recap(state, known)]


def _cards(state: State) -> list[Action]:
    opening = [state.say("all_sounds", "lesson")] if state.from_a_model else lay_cards(state)
    state.record.tonight.laid_out = True
    return [*opening, *recap(state, state.actions)]


def _graduation(state: State) -> list[Action]:
    return [] if state.untaught else [state.say("graduated", "lesson")]


def _last_words(state: State) -> list[Action]:
    if state.untaught:
        return []
    says: list[Action] = []
    if state.setup.host == "referee" or state.in_teams:
        says.append(state.say("clear_table", "lesson"))
    return [*says, *(_cards(state) if state.setup.host == "referee" else [])]
