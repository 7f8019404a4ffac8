"""Rebuilds the derived tables in models/. Run one as `python -m scripts.build.NAME`."""
