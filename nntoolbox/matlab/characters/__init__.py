"""Characters, strings and formatted output."""
