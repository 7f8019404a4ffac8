"""The light recogniser."""
