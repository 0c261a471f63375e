"""The screen and the keyboard: lines, colours, prompts, signals and plots."""
