"""Reference exports become Records, and back; duplicates are grouped."""
