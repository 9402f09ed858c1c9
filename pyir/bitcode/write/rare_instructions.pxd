from ...ir.metadata cimport MetadataAsValue
