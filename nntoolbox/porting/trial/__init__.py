"""The trial run that watches a script, and the check of its port. Both happen in a process of their own."""
