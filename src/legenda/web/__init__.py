"""The web page, its JSON API and the static site: thin callers of `legenda.library`."""
