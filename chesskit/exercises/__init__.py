"""The course's exercises: content only, one file to a lesson."""
