"""A simulated Discord, and pytest fixtures that run the real host against it."""
