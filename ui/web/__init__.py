"""The web app: Gradio pages for students, advisors and administrators."""
