"""A game at the terminal: seating, telling a round, and the end of a sitting."""
