"""A class on JupyterHub. Its folder holds ``private``, ``homes`` and ``data``."""
