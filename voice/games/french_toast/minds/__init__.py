"""The host as the Alien (judgement and hints) and as an Earthling (guesses)."""
