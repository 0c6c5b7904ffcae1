"""This package simulates as much of Discord as games need, and is strict wherever Discord is."""
