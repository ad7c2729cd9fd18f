"""Find the errors in machine translation, and repair them."""

__version__ = "0.1.0"
