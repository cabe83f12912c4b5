"""Research projects, activities and any other kind, ranked by interest."""
