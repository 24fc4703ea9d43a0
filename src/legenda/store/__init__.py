"""The library file: SQLite schema, migrations and queries."""
