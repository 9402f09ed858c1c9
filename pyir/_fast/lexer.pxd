cpdef list tokenize(bytes data)
cpdef list find_definitions(list tokens, str sigils)
