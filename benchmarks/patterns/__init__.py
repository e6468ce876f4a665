"""Benchmarks of building patterns."""
