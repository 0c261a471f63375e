"""Cards, rules, rounds and the solver. Nothing here prints, reads a clock or stores."""

import bj.compat  # noqa: F401
