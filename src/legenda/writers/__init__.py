"""Writing files: keywords into a user's references, and tables of papers and figures."""
