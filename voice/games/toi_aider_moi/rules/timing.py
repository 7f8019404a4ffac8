"""Toi Aider Moi's clock, and how long it waits for people."""

ROUND_S = {"easy": 300.0, "advanced": 180.0, "expert": 120.0}
# In a challenge, each win is one rung up and each loss one down.
TOP_RUNG, TIME_A_RUNG, LEAST_S_A_BLOCK = 6, 0.8, 10
MAX_ROUND_S = 24 * 3600
WARNINGS_S = (120, 60, 30, 10)
IDLE_S = 40.0  # without an answer, before the host says once what can be said
REDEAL_WAIT_S = 6.0  # with no intro, for the losing team to ask for new sounds
REPEAT_WAIT_S = 4.0  # in the lesson
ANSWER_WAIT_S = 8.0  # in the quiz
PRACTICE_NUDGE_S = 20.0  # of silence in practice, before a step is put into words
REVIEW_WAIT_S = 20.0  # for what went wrong with a lost card
TELLING_WAIT_S = 15.0  # for the builders to say what they built
BREATH_S = 0.6  # between the two halves of a long step
CLEARING_S = 2.0  # to clear the table, before the first step is told again
NUDGE_S = 15.0  # of silence, before a step is told again
PATIENCE_S = 1.5  # for the rest of a step: architects stop to look up their next sound
