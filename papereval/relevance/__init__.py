"""The Relativity Index and screening."""
