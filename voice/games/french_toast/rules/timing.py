"""French Toast's clock, and how long it waits for people."""

ROUND_S = 30.0
CLUE_SHARE = 1 / 3  # of the next round, which is the price of an extra clue
WARNING_S = 10.0
CLOSING_S = 1.0  # speech from off the clock that arrives this near the end is from after the buzzer
GRACE_S = 3.0  # after a buzzer, for corrections
READY_WAIT_S = 12.0
TURN_REMINDER_S = 30.0
STEAL_WAIT_S = 20.0  # for the teams' final guess: before a reminder, and as long again after it

# When a person is the Alien
ANSWER_WAIT_S = 8.0
HINT_WAIT_S = 25.0  # before a reminder, and as long again after it
HURRIED_HINT_WAIT_S = 10.0  # when rounds start by themselves
SECRET_WAIT_S = 15.0
HELP_SHARE = 1 / 3  # of a round, which is added for a player who is helped
