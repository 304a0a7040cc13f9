"""Characters, strings and formatted output."""

__all__: list[str] = []
