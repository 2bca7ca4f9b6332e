"""The widgets: thin shells that join a screen to the browser. Only these import anywidget."""
