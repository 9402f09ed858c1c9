"""Kernels: the small hot loops that the rest of pyir stands on."""
