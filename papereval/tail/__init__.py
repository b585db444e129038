"""hv-tail, a check on questions. Standard library only."""
