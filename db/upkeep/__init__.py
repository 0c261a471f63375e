"""Checking and backing up a ledger. Both replay its rounds, so they stand above the rest."""
