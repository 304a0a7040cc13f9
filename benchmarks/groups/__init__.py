"""One module a table. Each has `cases()`, which yields `benchmarks.timing.Case`s."""
