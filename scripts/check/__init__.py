"""Checks of the package and its data. Run one as `python -m scripts.check.NAME`."""
