#pragma once

#include <QString>

#include <optional>

/// NVRTC is a library, which can hang or crash like any compiler. So the program starts itself to use it:
///     PROGRAM --run-nvrtc LIBRARY [--instance=EXPRESSION]... [--write-ptx=FILE] [--write-cubin=FILE]
///         [OPTION]... FILE
namespace kernelpad::nvrtc {

constexpr QStringView ChildOption = u"--run-nvrtc";
constexpr QStringView InstanceOption = u"--instance=";
constexpr QStringView PtxOption = u"--write-ptx=";
constexpr QStringView BinaryOption = u"--write-cubin=";

/// For the start of main() in each program that compiles. The exit status, if the arguments ask for that child.
std::optional<int> runIfChild(int argc, char **argv);

} // namespace kernelpad::nvrtc
