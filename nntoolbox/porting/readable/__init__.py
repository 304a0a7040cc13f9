"""The writer, taught NumPy's own spellings for the classes and shapes that a port may assume."""
