"""Follows each card through time, and tells what happened as table events. `tracker` is the way in."""
