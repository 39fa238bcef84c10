find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(teststartup OBJECT support/startup.cpp)
target_link_libraries(teststartup PRIVATE kernelpad::text)

# Each FOLDER/NAMEtest.cpp is one Qt Test program. It links the module of its folder, and no more;
# of a folder with several modules, the one that uses the others.
set(leaks "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp:print_suppressions=0")
set(top_of_python python_eval)
set(top_of_checks checks_clangd)
set(top_of_machine checks_machine)
set(top_of_mlir checks_mlir)
set(top_of_ui ui_shell)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*test.cpp)
foreach(source IN LISTS sources)
    get_filename_component(module "${source}" DIRECTORY)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_include_directories(${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    if(NOT DEFINED top_of_${module})
        set(top_of_${module} ${module})
    endif()
    target_link_libraries(${name} PRIVATE teststartup kernelpad::${top_of_${module}} Qt6::Test)
    target_compile_definitions(${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # Tests are mostly tables, which the optimiser is slow over and cannot speed up.
    # But newer GCC refuses a header that was precompiled at another level.
    if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
    if(module STREQUAL "ui")
        target_precompile_headers(${name} REUSE_FROM precompiled_Widgets)
    else()
        target_precompile_headers(${name} REUSE_FROM precompiled_Core)
    endif()
    if(module STREQUAL "cli")
        add_dependencies(${name} kernelpad)
        target_compile_definitions(${name} PRIVATE PROGRAM="$<TARGET_FILE:kernelpad>")
    endif()
    if(name STREQUAL "x11test")
        add_test(NAME ${module}/${name} COMMAND xvfb-run --auto-servernum
            "--server-args=-screen 0 1280x1024x24 -noreset" $<TARGET_FILE:${name}> -platform xcb)
    else()
        add_test(NAME ${module}/${name} COMMAND ${name})
    endif()
    # A sanitizer can take a test function past Qt's own limit of five minutes.
    set_tests_properties(${module}/${name} PROPERTIES TIMEOUT 1800
        # ThreadSanitizer cannot see the locks inside Qt's libraries.
        ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8;QTEST_FUNCTION_TIMEOUT=1800000;TSAN_OPTIONS=ignore_noninstrumented_modules=1:die_after_fork=0;${leaks}")
endforeach()

add_test(NAME ui/wayland COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x1024x24 -noreset"
    "${CMAKE_CURRENT_SOURCE_DIR}/ui/wayland" $<TARGET_FILE:kernelpad> "${PROJECT_SOURCE_DIR}/resources/examples")

# Compiled so that they stay in step and are linted; docs/architecture.md says how to link and run one.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
foreach(source IN LISTS fuzzers)
    get_filename_component(name "${source}" NAME_WE)
    add_library(${name} OBJECT "${source}")
    target_link_libraries(${name} PRIVATE kernelpad::checks_logs kernelpad::ir)
endforeach()

# Two modules could each define a type of one name, and the linker would silently mix up their inline members.
# With all headers in one source file, the compiler refuses that.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/highlighting/*.h" "${PROJECT_SOURCE_DIR}/app/*.h")
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT allheaders.cpp CONTENT "${includes}")
add_library(allheaders OBJECT "${CMAKE_CURRENT_BINARY_DIR}/allheaders.cpp")
target_link_libraries(allheaders PRIVATE kernelpad::cli kernelpad::ui_shell)
target_precompile_headers(allheaders REUSE_FROM precompiled_Widgets)
