"""The calibrated ensemble reviewer."""
