"""Making tests for a judge's format, and trying programs on them."""
