"""The one way to run, copy and unpack somebody's code without harm."""
