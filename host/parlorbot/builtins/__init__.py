"""These plugins come with parlorbot. Each uses only the public hooks, and can be switched off."""
