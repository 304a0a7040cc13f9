"""Norms, inverses and factorizations."""
