kernelpad_module(files
    PARTS folders kernelexport textfile textformat
    USES kernelpad::kernels)

kernelpad_module(cli
    PARTS commands console extractcommand highlightcommand inputs regionscommand
    USES kernelpad::files kernelpad::render Qt6::Concurrent)

add_executable(kernelpad main.cpp)
target_link_libraries(kernelpad PRIVATE kernelpad::cli)
target_compile_definitions(kernelpad PRIVATE KERNELPAD_VERSION="${PROJECT_VERSION}")
set_target_properties(kernelpad PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
