"""Lessons and puzzles without a network: what a browser keeps, and what it sends back. See docs/course.md."""
