"""Benchmarks of polygon clustering."""
