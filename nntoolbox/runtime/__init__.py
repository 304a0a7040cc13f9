"""The state of a run, and the two ways in which it reaches the outside: advice and written files."""
