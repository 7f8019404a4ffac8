"""Reads a user's list: takes the text out of the file, and finds the things in it."""
