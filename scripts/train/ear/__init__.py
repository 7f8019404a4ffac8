"""Trains the ear: Whisper's adapters and the voice detector (docs/training.md)."""
