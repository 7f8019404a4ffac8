"""French Toast's rules. `deal.new_game` puts the parts together."""
