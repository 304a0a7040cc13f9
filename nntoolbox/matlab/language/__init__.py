"""What MATLAB's syntax does at run time: indexing, operators, calls and display."""

__all__: list[str] = []
