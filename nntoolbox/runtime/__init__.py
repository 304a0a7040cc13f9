"""The state of a run, and what it needs of the computer: advice, written files, memory and optional packages."""
