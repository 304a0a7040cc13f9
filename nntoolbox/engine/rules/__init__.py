"""Learning by local rules, in which each weight matrix changes by what its own layer sees."""
