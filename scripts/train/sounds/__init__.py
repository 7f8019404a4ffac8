"""Trains the network that hears Toi Aider Moi's sounds."""
