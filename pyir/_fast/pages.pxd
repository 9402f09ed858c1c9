cpdef bint begin_huge_pages() noexcept
cpdef void end_huge_pages() noexcept
