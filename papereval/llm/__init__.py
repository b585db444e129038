"""One small interface to language models."""
