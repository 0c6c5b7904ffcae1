"""The rules and their numbers, with no database and no Discord. Fractions round down."""
