"""Toi Aider Moi: build with blocks, directed in Stone Age grunts."""
