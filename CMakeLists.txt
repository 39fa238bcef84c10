cmake_minimum_required(VERSION 3.24)
project(kernelpad VERSION 0.2.0 DESCRIPTION "Viewer and editor for GPU kernels and MLIR" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()
# -O3 only made the build slower.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

option(BUILD_TESTING "Build the tests" ON)
include(GNUInstallDirs)

# Network is only named by a static KSyntaxHighlighting; the linker drops it again.
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent DBus Gui Widgets Network)
find_package(KF6SyntaxHighlighting 6.0 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(PkgConfig REQUIRED)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-16>=10.40)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash>=0.8)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Iconv REQUIRED)
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)

add_compile_definitions(QT_NO_CAST_FROM_ASCII QT_NO_FOREACH QT_NO_KEYWORDS QT_NO_URL_CAST_FROM_STRING)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(-Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Woverloaded-virtual
                        -Wno-missing-field-initializers)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Qt asks for -fPIC, which would otherwise keep every function that is not static from being inlined.
    add_compile_options(-fno-semantic-interposition)
    add_link_options(LINKER:--as-needed)
endif()

include(packaging/Sanitizers.cmake)
include(packaging/Modules.cmake)

add_subdirectory(resources)
add_subdirectory(highlighting)
add_subdirectory(app)

include(packaging/Install.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
