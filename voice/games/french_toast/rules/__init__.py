"""French Toast's rules. `deal.new_game` is the way in."""
