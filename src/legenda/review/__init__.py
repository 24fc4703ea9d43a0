"""What review decisions mean: applied to papers, figures and the graph."""
