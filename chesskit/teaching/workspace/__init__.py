"""What a learner has: a folder of lessons, the work saved in it, and the kernel that runs it."""
