"""Scores conversations against cases, beside a stock LangChain agent."""
