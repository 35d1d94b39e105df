"""What an author wrote: a course, its lessons and their exercises."""
