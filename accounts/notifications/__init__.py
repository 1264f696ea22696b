"""Sends news. What is to be sent is a row first, and a job sends from those rows."""
