"""Pictures of boards. Only shapes.py, tiles.py and figure.py load matplotlib."""
