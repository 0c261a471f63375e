"""Writing rounds and players into the ledger."""
