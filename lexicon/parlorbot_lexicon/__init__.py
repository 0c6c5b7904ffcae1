"""Words, for word games. Knows nothing of the host."""

from parlorbot_lexicon.moves import fold, read_move

__all__ = ["fold", "read_move"]
