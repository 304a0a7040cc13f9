"""Descriptive statistics, distributions, tests and sampling."""
