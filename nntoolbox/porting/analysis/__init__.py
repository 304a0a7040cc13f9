"""What the text proves: the roles of names, and the classes and shapes of values."""
