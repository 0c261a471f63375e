"""A hosted table: its guests, the ways that they reach it, and the clock that keeps it going."""
