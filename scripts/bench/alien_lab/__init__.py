"""The simulated players and word lists of scripts/bench/alien.py."""
