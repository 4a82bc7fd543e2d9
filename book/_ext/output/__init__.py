"""What the book is written out as: the site, notebooks and the PDF."""
