"""The exercises of the course, and the checker."""
