"""Hot loops: written again as plain Python for the values that they hold, and compiled where that pays."""
