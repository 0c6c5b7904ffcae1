"""These are the commands, by subject. A name that another game may want is bare only in a room."""
