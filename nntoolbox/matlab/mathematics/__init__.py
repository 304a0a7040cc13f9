"""Elementary and special functions, polynomials, interpolation and calculus."""
