"""Waits for a still layout of backs, and learns from it what the backs of this deck look like."""
