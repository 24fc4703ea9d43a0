"""Rebuilds data/linking/weights.json."""
