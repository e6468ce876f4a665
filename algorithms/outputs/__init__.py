"""The layers that each method writes, and their styles."""
