"""The parts of scripts/bench/hearing.py. The tests of the audio path use its room too."""
