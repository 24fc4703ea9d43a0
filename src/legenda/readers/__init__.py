"""Files and remote ids to papers and figures."""
