"""Legenda: one knowledge graph from papers, model cards and teaching material.

The names in `__init__.pyi` are the public API; every submodule is private. Each name is imported
when first used, which keeps the command line quick to start.
"""

import lazy_loader

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
