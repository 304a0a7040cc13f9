"""Networks that learn by rules: perceptrons, linear and competitive layers, maps, and `adapt`."""

__all__: list[str] = []
