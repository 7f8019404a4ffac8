"""What passes between a game and its host: the set-up, events, intents and actions."""
