"""Time, pauses, prompts and the other things that a script asks of its surroundings."""

__all__: list[str] = []
