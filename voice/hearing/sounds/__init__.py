"""The recogniser of Toi Aider Moi's sounds."""
