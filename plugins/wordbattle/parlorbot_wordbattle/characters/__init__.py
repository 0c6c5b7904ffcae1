"""Commands about characters: profiles, rankings, classes and the store."""
