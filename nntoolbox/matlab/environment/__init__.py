"""Pauses, prompts and the other things that a script asks of its surroundings."""
