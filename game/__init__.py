"""Cards, rules, rounds and the solver. Nothing here prints, reads a clock or stores."""
