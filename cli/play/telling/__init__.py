"""Telling of a game: the room that hears it, its questions, its rounds and its summary."""
