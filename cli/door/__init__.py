"""The front door: `bj` alone, on a terminal. It runs the commands, and works nothing out."""
