"""The cheap motion test: what moves, what differs from the background, and where an arm came from."""
