"""Reference exports to Records and back, and the duplicates among them."""
