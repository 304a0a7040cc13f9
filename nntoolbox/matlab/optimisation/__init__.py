"""Solvers, and searches by a population."""
