"""Readings, and what the game expects, to what a player meant."""
