"""The checker, for any Python function. It knows no chess; examine.py is the way in."""
