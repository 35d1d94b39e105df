"""Learn programming with chess. The public names are listed in __init__.pyi."""

import os
import re
import sys

import lazy_loader

# Each name is imported when first used, so a terminal program never waits for matplotlib.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

if "IPython" in sys.modules:
    from chesskit.drawing.notebook import register_pictures

    register_pictures()
    # A lesson that was opened without `chesskit lab`, as on a JupyterHub, gets the same kernel.
    _shell = sys.modules["IPython"].get_ipython()
    if _shell and re.match(r"\d\d[a-z]?_", os.path.basename(os.getenv("JPY_SESSION_NAME", ""))):
        _shell.extension_manager.load_extension("chesskit.teaching.workspace.extension")
