"""Reads a user's list of words: file, text, rows, headings or table, entries, words."""
