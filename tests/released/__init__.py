"""Guards of the two promises. Each `v<N>` folder holds what one release left behind."""
