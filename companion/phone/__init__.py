"""A web server on the home network: a phone's browser as the camera, and any screen as the scoreboard.

It fills `video.phone`'s inbox, and passes on what the window gives it to show. It knows no rules.
`link.Link` is the way in. Private to the program.
"""
