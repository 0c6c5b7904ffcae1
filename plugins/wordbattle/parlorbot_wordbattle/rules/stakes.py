"""These rules bound a stake and share out a pot."""

from collections.abc import Sequence

LEAST_STAKE = 5
MOST_STAKE = 1_000_000


def shares(pot: int, stakes: Sequence[int]) -> list[int]:
    """In proportion to the stakes. Odd coins go to the largest fractions, and then the earliest."""
    parts = [divmod(pot * each, sum(stakes)) for each in stakes]
    odd_coins = pot - sum(whole for whole, _ in parts)
    lucky = sorted(range(len(parts)), key=lambda index: -parts[index][1])[:odd_coins]
    return [whole + (index in lucky) for index, (whole, _) in enumerate(parts)]
