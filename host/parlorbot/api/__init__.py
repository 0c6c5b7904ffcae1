"""What games see. Only the names that `parlorbot` exports are public."""
