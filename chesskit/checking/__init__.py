"""The checker: from a learner's source, through its runs, to a result and its report."""
