"""Builds a host from the options: the only place that picks implementations."""
