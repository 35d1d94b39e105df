"""A program in any language, in a process of its own. Nothing here knows any chess."""
