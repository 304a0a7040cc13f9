"""MATLAB's operators, brackets, errors, display and workspace. `syntax` has what only ported code calls."""
