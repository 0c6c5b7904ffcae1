"""This package owns the database: the host's tables, connections, migrations and locks."""
