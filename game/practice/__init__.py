"""Learning the game: what there is to learn, what a player remembers, and what to ask next."""
