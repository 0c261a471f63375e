"""One file per command or group.

Most files here are imported for `bj --help`, so each command imports SQLAlchemy, tabulate and
numpy only when it runs.
"""
