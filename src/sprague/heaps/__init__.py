"""Nim-sequences of heap games, and their periods."""
