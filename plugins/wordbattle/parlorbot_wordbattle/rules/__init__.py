"""This package has the rules, with no database and no Discord. Fractions round down."""
