"""A camera, a stream or a file as timed frames. It knows nothing of cards. Private to the program."""
