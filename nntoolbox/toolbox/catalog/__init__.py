"""The tables behind every function name that a network holds as text. Adding a function adds a row."""
