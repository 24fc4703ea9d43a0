"""PDF files. `reader` runs in the caller's process; `jobs` and the layout rules in a child."""
