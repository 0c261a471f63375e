"""A game at the terminal: its dealer, its seats, its questions, and the telling of a round."""
