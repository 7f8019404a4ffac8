"""Benchmarks. Run one as `python -m scripts.bench.NAME`."""
