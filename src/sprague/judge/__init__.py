"""Contest formats: answering, validating and generating a judge's files."""
