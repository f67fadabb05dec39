"""The cards of one layout: looks at their places, decides what became of each, and reads their faces."""
