"""Procedural drawing of tables, cards, hands and camera faults, from a random generator alone."""
