"""The tools for running, copying and unpacking code that we don't trust."""
