"""The ledger: its tables, opening it, recording rounds, and the queries behind reports."""
