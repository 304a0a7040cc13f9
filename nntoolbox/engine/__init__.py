"""Float64 mathematics. Samples are columns, indices start at 0, and nothing here prints or reads files."""
