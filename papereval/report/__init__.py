"""Self-contained HTML reports, run through papermill."""
