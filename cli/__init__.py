"""The commands, and all that a player sees or types."""
