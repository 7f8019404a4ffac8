"""The user's own files: what is remembered between runs, and their lists of words."""
