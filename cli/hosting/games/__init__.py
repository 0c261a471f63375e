"""The games of a hosted evening, and how each meets the lobby."""
