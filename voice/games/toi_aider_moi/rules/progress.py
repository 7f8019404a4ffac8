"""Getting better: best times, runs of wins, and help after losses."""

from voice.games.amounts import spell_time
from voice.games.toi_aider_moi.rules.activities import Activity, Offer
from voice.games.toi_aider_moi.rules.challenge import is_earned
from voice.games.toi_aider_moi.rules.deck import TALL
from voice.games.toi_aider_moi.rules.state import State
from voice.games.toi_aider_moi.rules.timing import TOP_RUNG
from voice.protocol.actions import Action, Say

WINS_TO_MOVE_UP = 2
LOSSES_FOR_HELP = 2


def note(state: State, won: bool, took_s: float | None) -> list[Say]:
    """Puts the card on the table into the record, and tells of a best time."""
    record, level = state.record, state.setup.level
    run = record.streak.get(level, 0)
    record.streak[level] = 0 if state.helped else max(run, 0) + 1 if won else min(run, 0) - 1
    if state.rung:
        record.rung[level] = min(max(state.rung + (1 if won else -1), 1), TOP_RUNG)
    if not (won and state.timed and took_s is not None):
        return []
    # A harder level deals easier cards too, and those are no match for its own.
    level, seconds = state.cards[0].level, max(round(took_s), 1)
    if state.cards[0].number in TALL:
        return [state.say("took_tall", time=spell_time(seconds))]
    level = state.lines("own_models", level=level) if state.from_a_model else level
    best = record.best_s.get(level)
    if best is not None and seconds >= best:
        key = "took_as_long" if seconds == best else "took"
        return [state.say(key, time=spell_time(seconds), best=spell_time(best))]
    record.best_s[level] = seconds
    key = "first_time" if best is None else "best_time"
    return [state.say(key, time=spell_time(seconds), level=level, best=spell_time(best or 0))]


def offers(state: State) -> list[Activity]:
    def accept() -> list[Activity]:
        state.helped = True
        return []

    if -state.record.streak.get(state.setup.level, 0) < LOSSES_FOR_HELP:
        return []
    return [Offer(state, "offer_help" + "_architect" * (state.setup.host == "architect"), accept)]


def another(state: State) -> list[Action]:
    run = state.record.streak.get(state.setup.level, 0)
    if is_earned(state):
        key = "another_or_challenge" + "_or_harder" * bool(state.level_beside(1))
        return [state.say(key, wins=run)]
    if run >= WINS_TO_MOVE_UP and state.rung in (0, TOP_RUNG) and (harder := state.level_beside(1)):
        return [state.say("another_or_harder", wins=run, level=harder)]
    if -run >= LOSSES_FOR_HELP and state.level_beside(-1):
        return [state.say("another_or_easier")]
    return [state.say("another")]
