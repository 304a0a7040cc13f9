"""MATLAB text to a tree."""
