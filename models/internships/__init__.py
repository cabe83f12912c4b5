"""The work-integrated-learning matcher: postings, their tasks, and what a student would gain."""
