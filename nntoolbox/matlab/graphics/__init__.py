"""Figures and their handles, on matplotlib."""

__all__: list[str] = []
