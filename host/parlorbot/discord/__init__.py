"""The Discord adapter: the gateway in, requests out. Only this package imports disnake."""
