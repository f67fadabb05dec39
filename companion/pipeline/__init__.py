"""Joins the parts: frames go to the tracker, its events to the referee, and the calls to the log.

`scorekeeper` does that for one frame. `recorded` and `batch` feed it from a file as fast as they can, and
`live` from a camera, on a thread that sends snapshots to the window. Private to the program.
"""
