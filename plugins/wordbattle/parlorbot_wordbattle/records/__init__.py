"""Reading and changing what a server keeps. Nothing here sends a message."""
