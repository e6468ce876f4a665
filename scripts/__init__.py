"""Tools for working on the checkout. Run them as ``python -m scripts.<name>``, or through make."""
