"""An instructor's course: starting one, testing it, and writing its handout."""
