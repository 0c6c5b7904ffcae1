"""The cost of the host, against the least that any disnake bot can cost."""
