"""Keeps the host from hearing itself. `gate.EchoGate` is the way in."""
