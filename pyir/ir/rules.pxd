from .constants cimport ConstantAggregate, ConstantData, ConstantInt, ConstantSplat, ConstantZero
from .types cimport ArrayType, FloatType, IntType, PointerType, StructType, Type, VectorType
from .values cimport Value
