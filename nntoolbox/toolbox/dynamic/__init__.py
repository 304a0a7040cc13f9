"""Networks with delays or custom wiring, and the time series that they work on."""

__all__: list[str] = []
