"""MATLAB's graphics objects. A handle only holds properties, and is painted when its figure is shown or saved."""
