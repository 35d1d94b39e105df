"""A course, and a learner's folder of it. The saved notebooks are the only record of their work."""
