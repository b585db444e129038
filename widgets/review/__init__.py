"""The calibrated reviewer's workbench."""
