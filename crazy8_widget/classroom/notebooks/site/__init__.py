"""A JupyterLite site: notebooks that run in the browser, served by any static host."""
