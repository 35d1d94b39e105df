"""Recording a run of the learner's code step by step, and explaining it."""
