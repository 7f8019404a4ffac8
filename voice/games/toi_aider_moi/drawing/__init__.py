"""Pictures of the cards, for paper and the terminal."""
