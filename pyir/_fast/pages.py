"""The uncompiled twin of `pages.pyx`. Python code has no say in how memory is mapped."""


def begin_huge_pages() -> bool:
    """Whether this call began it, and so must call `end_huge_pages`."""
    return False


def end_huge_pages() -> None:
    pass
