"""Benchmarks of street building, POI classification and zoning."""
