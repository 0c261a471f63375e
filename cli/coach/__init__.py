"""What the coach says: remarks, charts, drills and reviews."""
