"""Trains the echo suppressor on simulated laptops."""
