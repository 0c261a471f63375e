"""The web server of a hosted table, and the page that it serves."""
