"""Builds the bundled pattern model: ``make model``."""
