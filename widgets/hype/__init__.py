"""The Hype Gap workbench."""
