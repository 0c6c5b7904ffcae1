"""The store sells these items. docs/wordbattle-balance.md says how the prices were set."""

from dataclasses import dataclass
from typing import Literal

Slot = Literal["weapon", "armour"]


@dataclass(frozen=True)
class Item:
    """An item is a weapon or a piece of armour."""

    code: str
    slot: Slot
    name: str
    strength: int
    """Damage added by a weapon, or taken off by armour."""
    price: int

    @property
    def trade_in(self) -> int:
        return self.price // 2


ITEMS = {
    item.code: item
    for item in (
        Item("W1", "weapon", "Sharpened Pencil", 1, 150),
        Item("W2", "weapon", "Letter Opener", 2, 600),
        Item("W3", "weapon", "Steel Quill", 4, 1_800),
        Item("W4", "weapon", "Cutting Remark", 6, 4_500),
        Item("W5", "weapon", "Mightier Pen", 9, 10_000),
        Item("A1", "armour", "Dust Jacket", 1, 150),
        Item("A2", "armour", "Leather Binding", 2, 600),
        Item("A3", "armour", "Chain Letter Mail", 3, 1_800),
        Item("A4", "armour", "Printer's Plate", 5, 4_500),
        Item("A5", "armour", "Plot Armour", 7, 10_000),
    )
}


def strength(code: str | None) -> int:
    return ITEMS[code].strength if code else 0
