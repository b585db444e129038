"""Asking a paper a question: hv-tail checks the wording, and a search finds the passages."""
