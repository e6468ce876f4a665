"""The HTML report of each method. These modules need matplotlib, so import them late."""
