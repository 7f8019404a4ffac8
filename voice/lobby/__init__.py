"""The evening around the games: who is here, what to play next, and the score."""
