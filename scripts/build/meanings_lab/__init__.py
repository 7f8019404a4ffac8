"""The parts of scripts/build/meanings.py."""
