"""hv-tail: does a question's wording reach past what an ordinary answer can give? Standard library only."""
