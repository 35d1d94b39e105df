"""The course as a website, on JupyterLite."""
