"""Ranking papers, figures and concepts for a query, and saying why."""
