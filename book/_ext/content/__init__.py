"""What an author can write on a page: directives, roles, maths and code."""
