"""Solving any rules by search."""
