"""Measurements for docs/results.md. Run one as `python -m benchmarks.NAME DATA_FOLDER`."""
