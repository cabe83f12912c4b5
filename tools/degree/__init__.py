"""What the degree tools and the plan actions share."""
