"""The notebooks that a project starts with."""
