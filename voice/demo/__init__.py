"""`toastmaster demo`: synthetic players in a simulated room, and the real host."""
