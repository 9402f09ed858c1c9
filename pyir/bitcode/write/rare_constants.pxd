from ...ir.constants cimport (
    BlockAddress, ConstantData, ConstantExpr, ConstantFloat, ConstantInt, ConstantSplat, ConstantZero,
    DSOLocalEquivalent, InlineAsm, NoCFI, Poison, PtrAuth, Undef
)
