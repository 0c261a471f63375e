"""The ledger as a file or a server: finding, opening, locking and copying it."""
