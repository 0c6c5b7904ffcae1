"""From a plain event to committed state and a list of effects. Knows nothing of disnake."""
