kernelpad_module(files MOC
    PARTS filewatcher folders kernelexport recovery safesave textfile textformat
    USES kernelpad::kernels)

kernelpad_module(document MOC
    PARTS analyser autosave background document excerpt folderindex kernelmodel settings textbuffer textmodel
    USES kernelpad::files kernelpad::render Qt6::Concurrent)

kernelpad_module(editing
    PARTS brackets elision folding linecommands search symbols words
    USES kernelpad::document)

kernelpad_module(checks MOC
    PARTS argumentlints bindinglints buildcache buildlog checker compilation compileflags devicecode diagnostics
          lints logmatching problem ptx signature stringlints toolchain toolrun
    USES kernelpad::document)

kernelpad_module(cli
    PARTS checkcommand commands console extractcommand highlightcommand inputs regionscommand
    USES kernelpad::checks)

kernelpad_module(ui WIDGETS MOC
    PARTS actionset appearance application checkmenu codeeditor codeview dialogs docks documentpage editmenu editorpanel
          filemenu filespanel findbar finder flatstyle gomenu gutter helpmenu icons kernelpane mainwindow messagebar
          outlinepanel overlay page pagetabs picker problemspanel ptxview recoveryprompt settingsdialog startpage statusbar systemtheme
          twocolumnlist viewdocument viewmenu workspace
    USES kernelpad::checks kernelpad::editing kernelpad::artwork Qt6::DBus Qt6::Widgets)

add_executable(kernelpad main.cpp)
target_link_libraries(kernelpad PRIVATE kernelpad::cli kernelpad::ui)
target_compile_definitions(kernelpad PRIVATE KERNELPAD_VERSION="${PROJECT_VERSION}")
set_target_properties(kernelpad PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
