from ...ir.types cimport ArrayType, ByteType, FunctionType, IntType, PointerType, StructType, TargetType, VectorType
