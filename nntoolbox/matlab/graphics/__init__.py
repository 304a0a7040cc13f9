"""Figures and their handles, on matplotlib. These read MATLAB's call forms; plots/scene holds and paints."""
