"""Arrays, mathematics, statistics, linear algebra and sets."""

__all__: list[str] = []
