"""The public API: the only place that joins stages to each other and to the store."""
