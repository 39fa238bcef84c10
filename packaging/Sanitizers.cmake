# Under ThreadSanitizer, every program calls the functions that tests/support/handovers.cpp names through its wrappers.
if(CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize=thread")
    set(source "${PROJECT_SOURCE_DIR}/tests/support/handovers.cpp")
    add_library(handovers OBJECT "${source}")
    file(STRINGS "${source}" wrapped REGEX "^WRAP")
    list(TRANSFORM wrapped REPLACE "WRAP\\((.*)\\)" "LINKER:--wrap=\\1")
    add_link_options(${wrapped})
    link_libraries($<TARGET_OBJECTS:handovers>)
endif()
