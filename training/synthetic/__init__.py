"""Seeded, textbook-like diagrams of every kind, and pages composed of figures amid text.

Variety of convention matters more than polish: a kind has several ways to be drawn (`kinds/`),
and each drawing gets its own style (`style.py`), annotations (`figures.py`) and wear (`wear.py`).
Needs the fonts named in `fonts.py`.
"""
