"""Notebooks for a class: refreshed for nbval, or built into a JupyterLite site."""
