"""The course as a website, on JupyterLite."""

# On PyPI, the name chesskit is somebody else's, so never advise installing by that name.
INSTALL_THE_EXTRA = 'In a clone of chesskit, run: pip install ".[site]"'
