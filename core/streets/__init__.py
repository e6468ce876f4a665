"""Functional zones along streets, from roads and POIs."""
