# The oldest C library that conda-forge's Qt runs on.
c_stdlib: [sysroot]
c_stdlib_version: ["2.34"]
cxx_compiler_version: ["14"]
