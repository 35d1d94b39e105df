"""Recording a run, and reading it."""
