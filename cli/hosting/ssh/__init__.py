"""The SSH server of a hosted table."""
