"""As much of Discord as games need, and strict wherever Discord is."""
