"""help, doc and lookfor."""
