cpdef still_in(list members, block)
