"""The same cards for everyone, scored on skill, and shared as a token."""
