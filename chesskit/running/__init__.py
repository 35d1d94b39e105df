"""Running a learner's code and watching it run. Nothing here knows any chess."""
