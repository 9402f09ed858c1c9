"""The tools that run on modules. None imports another."""
