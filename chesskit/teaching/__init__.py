"""All that judges a learner's work. The core needs none of it."""
