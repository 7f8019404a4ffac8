"""Toi Aider Moi's rules. `game.ToiAiderMoi` is the way in."""
