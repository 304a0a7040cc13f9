"""Networks with delays or unusual layers: their course through time, and its exact derivatives."""
