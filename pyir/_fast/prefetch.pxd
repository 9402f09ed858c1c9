cpdef void prefetch(item) noexcept
cpdef void prefetch_younger(item) noexcept
