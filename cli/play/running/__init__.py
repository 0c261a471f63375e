"""Running a table: each game's dealer, the seats and their chips, and who answers for them."""
