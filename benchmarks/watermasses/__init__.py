"""The benchmarks of water masses."""
