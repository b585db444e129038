"""The screening notebook: one panel for each step of a review."""
