"""How long the host waits for people. A game's own waits are in its rules/timing.py."""

# The silence that ends an utterance. Its own words tell whether more is coming. Names,
# answers and grunts come with pauses in them, and are in less of a hurry.
AFTER_A_GUESS_S = {"whole": 0.19, "unknown": 0.28, "start": 0.47}
AFTER_WORDS_S = {"whole": 0.44, "unknown": 0.65, "start": 0.95}
AFTER_SOUNDS_S = 0.51
AGAIN_S = 7.0  # within which a guess may be the last one, said again

# In every state
CONFIRM_S = 10.0  # then an unanswered "really stop?" lapses, so a misheard word holds nothing up
STALE_S = 1.6  # a reply that has waited this long is skipped if a newer one is behind it
BREATH_S = 0.25  # between two lines
QUICK_BREATH_S = {"reply": 0.08, "remark": 0.1}
URGENT_S = 10.0  # left on a clock, from which it ticks faster

# In the lobby
ANSWER_S = 6.0  # for a question of the game that has ended, before the offer of another
PROMPT_S = 20.0  # of silence before the one prompt
DOZE_S = 25.0  # more, before dozing
MORE_NAMES_S = 8.0
