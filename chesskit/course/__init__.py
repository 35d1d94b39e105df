"""The learner's folder. The notebooks saved there are the only record of their work."""
