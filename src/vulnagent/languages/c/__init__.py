"""The C front end, on which the one for C++ builds."""

C_SUFFIXES = (".c", ".h")
CPP_SUFFIXES = (".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".inl", ".ipp", ".tcc")
SUFFIXES = C_SUFFIXES + CPP_SUFFIXES
