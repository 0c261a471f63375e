"""The lobby of a hosted evening: its guests, their questions, their talk and the clock."""
