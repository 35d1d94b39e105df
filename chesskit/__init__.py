"""Learn programming with chess. The public names are listed in __init__.pyi."""

import sys

import lazy_loader

# Each name is imported when first used, so a terminal program never waits for matplotlib.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

if "IPython" in sys.modules:
    from chesskit.drawing.notebook import register_pictures

    register_pictures()
