"""Making, asking about, rearranging, sorting and summing arrays of any class."""
