"""Taking in friends' files and tokens, and asking whose they are."""
