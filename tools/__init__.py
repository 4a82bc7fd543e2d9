"""Commands that work on the built book."""
