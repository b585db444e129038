"""Measurements, and the scripts that rebuild fitted files. Run each as `python -m benchmarks.NAME`."""
