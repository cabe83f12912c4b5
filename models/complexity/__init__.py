"""How hard a course is, what follows it, and who is falling behind in it."""
