"""Exercises, the verdict, and what the answers alone show."""
