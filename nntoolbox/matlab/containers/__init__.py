"""Cells, structs, maps and tables."""
