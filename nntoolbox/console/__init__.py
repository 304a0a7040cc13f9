"""MATLAB typed by a person: at the `>>` prompt, or in a notebook."""
