"""The Sphinx extension that builds the book. Start reading at pipeline.py."""
