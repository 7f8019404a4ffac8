"""French Toast: shout guesses, and the Alien repeats the closer one."""
