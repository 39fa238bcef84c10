# What `cmake --install` installs, and the .deb that CPack makes of it.
set(data "${CMAKE_INSTALL_DATADIR}")
set(doc "${CMAKE_INSTALL_DOCDIR}")
set(generated "${PROJECT_BINARY_DIR}/packaging")

install(TARGETS kernelpad)

install(FILES packaging/desktop/kernelpad.desktop DESTINATION "${data}/applications")
install(FILES packaging/desktop/invalid.kernelpad.kernelpad.metainfo.xml DESTINATION "${data}/metainfo")
install(FILES packaging/desktop/mime-types.xml DESTINATION "${data}/mime/packages" RENAME kernelpad.xml)
install(FILES resources/icons/kernelpad.svg DESTINATION "${data}/icons/hicolor/scalable/apps")
install(FILES resources/icons/kernelpad.png DESTINATION "${data}/icons/hicolor/64x64/apps")

# For Kate, and whatever else uses KSyntaxHighlighting 5 or 6.
install(DIRECTORY resources/syntax DESTINATION "${data}/org.kde.syntax-highlighting")

install(FILES packaging/completion/kernelpad.bash DESTINATION "${data}/bash-completion/completions" RENAME kernelpad)
install(FILES packaging/completion/kernelpad.zsh DESTINATION "${data}/zsh/site-functions" RENAME _kernelpad)
install(FILES packaging/completion/kernelpad.fish DESTINATION "${data}/fish/vendor_completions.d")

install(FILES packaging/kernelpad.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES CHANGELOG.md LICENSE README.md DESTINATION "${doc}")
install(DIRECTORY docs resources/examples DESTINATION "${doc}")

# Other people's code inside the program. Its notices are taken from the copies that it was built with.
file(READ "${DTL_INCLUDE_DIR}/dtl/dtl.hpp" header)
if(NOT header MATCHES "^/\\*+([^*]|\\*[^/])*Copyright([^*]|\\*[^/])*\\*/")
    message(FATAL_ERROR "dtl.hpp does not start with its licence")
endif()
file(CONFIGURE OUTPUT "${generated}/dtl.txt" CONTENT "@CMAKE_MATCH_0@\n" @ONLY)
install(FILES "${generated}/dtl.txt" DESTINATION "${doc}/third-party")

get_target_property(linkage KF6::SyntaxHighlighting TYPE)
if(linkage STREQUAL "STATIC_LIBRARY")
    # build-syntax-highlighting leaves them in its prefix. Without them, installing fails.
    get_target_property(library KF6::SyntaxHighlighting LOCATION)
    string(REGEX REPLACE "/lib(64|/[^/]+)?/[^/]+$" "" prefix "${library}")
    install(DIRECTORY "${prefix}/share/doc/syntax-highlighting" DESTINATION "${doc}/third-party")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "kernelpad developers <developers@kernelpad.invalid>")
set(CPACK_PACKAGE_DESCRIPTION
"kernelpad finds the C++, CUDA and HIP inside Python strings, colours it, and
shows each kernel beside its source as the compiler sees it. Errors land on
the Python lines, and MLIR pass dumps of any size open at once.

Its subcommands do the same in a terminal, with no display.")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SECTION editors)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# A monospace font, which dpkg-shlibdeps cannot see. Qt's X11 plugin comes with the Qt Gui library's package.
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "hicolor-icon-theme, shared-mime-info, qt6-wayland, clangd-22 | clangd-19 | clangd, clang-format")
# For `check --compile`.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++ | clang, python3")
include(CPack)
