"""A tree and what is known of it, as Python text."""
