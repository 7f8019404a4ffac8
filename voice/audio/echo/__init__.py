"""Keeps the host's own sound from being heard as a player."""
