"""The commands, and all that a player sees or types."""

import bj.compat  # noqa: F401
