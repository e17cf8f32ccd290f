"""Whole jobs, put together from the layers below. The commands and the Python API share them."""
