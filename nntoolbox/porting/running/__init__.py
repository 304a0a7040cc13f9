"""Running that Python, and the builtins that evaluate text."""
