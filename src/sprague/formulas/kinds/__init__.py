"""The kinds of formula. Each module has `propose(task)`, which yields formulas that fit the rows."""
