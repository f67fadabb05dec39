"""Art that no model is trained on, so that a simulated game can show what a model does with a new look.

Nothing in `companion.training` may import this package, or the printable deck's pictures; a test holds that.
"""
