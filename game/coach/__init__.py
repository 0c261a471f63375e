"""What the solver's values are for: advice, charts, indices and reviews."""
