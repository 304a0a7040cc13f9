"""Timings of the public API beside the fastest peers. Run `python -m benchmarks`; see docs/performance.md."""
