"""Notebook panels: ordinary ipywidgets controls beside a live board."""
