"""The served pages and the API, a module for each part."""
