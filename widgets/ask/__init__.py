"""The views of the notebook for asking a paper."""
