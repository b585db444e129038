"""Results become matplotlib figures, for widgets and reports alike."""
