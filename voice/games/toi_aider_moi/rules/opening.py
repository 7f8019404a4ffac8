"""What comes before the first card, which depends on what the family already knows."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules import questions
from voice.games.toi_aider_moi.rules.deck import practice_cards
from voice.games.toi_aider_moi.rules.fetching import Fetching, FetchingMore, blocks_by_name
from voice.games.toi_aider_moi.rules.lesson import Lesson, Quiz, lay_cards, recap
from voice.games.toi_aider_moi.rules.lexicon import (
    COLOURS,
    HANDFULS,
    LEVELS,
    handfuls,
    levels_up_to,
)
from voice.games.toi_aider_moi.rules.parts import Offer, Part, Speech
from voice.games.toi_aider_moi.rules.party import Party
from voice.games.toi_aider_moi.rules.practice import practice
from voice.games.toi_aider_moi.rules.roles import Minds
from voice.protocol.actions import Action


def opening(party: Party, minds: Minds) -> list[Part]:
    setup, tonight, fresh = party.setup, party.record.tonight, party.untaught
    rules: list[Part] = [Speech(party, questions.rules)] if setup.teach else []
    due = party.record.known and not tonight.refreshed
    refresher: list[Part] = [Speech(party, _refresher)] if due else []
    tonight.refreshed |= not due
    if not fresh:
        # A referee who takes over in mid-evening has no refresher in which to ask for the cards.
        if setup.host == "referee" and not (due or tonight.laid_out):
            refresher = [Speech(party, _cards)]
        return [*refresher, *rules_if_due(party), *_fetch(party, LEVELS[0], ())]
    if party.record.known or setup.practice:
        return [*refresher, *hands_on(party, minds, fresh), *rules]
    if party.is_new:
        key = "offer_practice" if tonight.welcomed else "welcome"
        tonight.welcomed = True
        return [
            Offer(
                party,
                key,
                yes=lambda: [*hands_on(party, minds, fresh), *rules],
                no=lambda: [Speech(party, _all_the_rules), *_by_heart(party, fresh)],
                wishes=("cave_teach", "cave_practise"),
            )
        ]
    return [*rules_if_due(party), *_by_heart(party, fresh)]


def rules_if_due(party: Party) -> list[Part]:
    """For players who have cut the opening short, by asking for something else."""
    return [Speech(party, _role)] if party.setup.teach and not party.round else []


def hands_on(party: Party, minds: Minds, actions: Sequence[str]) -> list[Part]:
    """The practice cards that teach these actions, each level's after its blocks are fetched."""
    parts: list[Part] = []
    for level in levels_up_to(party.setup.level):
        cards = [card for card in practice_cards() if card.level == level]
        parts += _fetch(party, level, actions)
        parts += [practice(party, minds, card) for card in cards if set(card.adds) & set(actions)]
    return [*parts, Speech(party, _graduation)]


def lesson(party: Party, actions: Sequence[str]) -> list[Part]:
    """The sounds one after another, with no building."""
    groups = [[it for it in group if it in actions] for group in handfuls(party.setup.level)]
    quiz = Offer(party, "offer_quiz", lambda: [Quiz(party)])
    return [Lesson(party, [*filter(None, groups)], define=party.is_new, then=quiz)]


def _by_heart(party: Party, fresh: Sequence[str]) -> list[Part]:
    levels = levels_up_to(party.setup.level)
    return [*(part for it in levels for part in _fetch(party, it, fresh)), *lesson(party, fresh)]


def _fetch(party: Party, level: str, fresh: Sequence[str]) -> list[Part]:
    if party.setup.host == "builder":
        return []
    if level == LEVELS[0]:
        unasked = party.record.kit is None and not party.record.tonight.skipped
        return [Fetching(party)] if unasked and (party.setup.teach or party.setup.practice) else []
    colours = set(HANDFULS[level][0]) & set(COLOURS)
    return [FetchingMore(party, level)] if colours & set(fresh) else []


def _role(party: Party) -> list[Action]:
    return [*questions.rules(party), *questions.conventions(party)]


def _all_the_rules(party: Party) -> list[Action]:
    return [questions.premise(party), *_role(party)]


def _refresher(party: Party) -> list[Action]:
    party.record.tonight.refreshed = True
    known = [action for action in party.actions if action in party.record.known]
    says = [party.say("refresher", "lesson")]
    if party.setup.host != "builder" and party.record.kit:
        says.insert(0, party.say("get_out", "lesson", blocks=blocks_by_name(party)))
    return [*says, *lay_cards(party), *recap(party, known)]


def _cards(party: Party) -> list[Action]:
    return [*lay_cards(party), *recap(party, party.actions)]


def _graduation(party: Party) -> list[Action]:
    if party.untaught:
        return []
    says: list[Action] = [party.say("graduated", "lesson")]
    if party.setup.host == "referee" or party.in_teams:
        says.append(party.say("clear_table", "lesson"))
    return [*says, *(_cards(party) if party.setup.host == "referee" else [])]
