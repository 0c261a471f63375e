"""The ledger as a file or a server: finding, opening, locking, backing up and checking it."""
