"""Starting each kind of game: from a command's options to a dealer with people seated."""
