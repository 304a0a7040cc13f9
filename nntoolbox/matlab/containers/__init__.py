"""Cells, structs, maps and tables."""

__all__: list[str] = []
