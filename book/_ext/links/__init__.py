"""What joins the pages: the numbers of PRML, mentions of them, and lists."""
