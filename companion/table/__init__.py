"""Follows each card through time and tells what happened as table events. Private to the program.

`tracker` is the way in. `centre` decides from sightings alone; the other modules look at pixels for it.
"""
