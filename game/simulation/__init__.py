"""Playing very many rounds, to measure what the solver can't compute."""
