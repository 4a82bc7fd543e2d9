"""Running the code cells of the pages, and keeping their outputs."""
