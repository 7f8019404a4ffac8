"""How long the host waits for people. A game's own waits are in its rules/timing.py."""

# In every state
CONFIRM_S = 10.0  # then an unanswered "really stop?" lapses, so a misheard word holds nothing up
STALE_S = 1.6  # a reply that has waited this long is skipped if a newer one is behind it
BREATH_S = 0.25  # between two lines
QUICK_BREATH_S = {"reply": 0.08, "remark": 0.1}
URGENT_S = 10.0  # left on a clock, from which it ticks faster

# In the lobby
PROMPT_S = 20.0  # of silence before the one prompt
DOZE_S = 25.0  # more, before dozing
MORE_NAMES_S = 8.0
