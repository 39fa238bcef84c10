kernelpad_module(files MOC
    PARTS filewatcher folders kernelexport recovery safesave textfile textformat
    USES kernelpad::kernels)

kernelpad_module(document MOC
    PARTS analyser autosave background document excerpt folderindex kernelmodel settings textbuffer textmodel
    USES kernelpad::files kernelpad::render Qt6::Concurrent)

kernelpad_module(editing
    PARTS brackets elision folding linecommands search symbols words
    USES kernelpad::document)

kernelpad_module(cli
    PARTS commands console extractcommand highlightcommand inputs regionscommand
    USES kernelpad::files kernelpad::render Qt6::Concurrent)

kernelpad_module(ui WIDGETS MOC
    PARTS actionset appearance application codeeditor codeview dialogs docks documentpage editmenu editorpanel
          filemenu filespanel findbar finder flatstyle gomenu gutter helpmenu icons kernelpane mainwindow messagebar
          outlinepanel overlay page pagetabs picker recoveryprompt settingsdialog startpage statusbar systemtheme
          twocolumnlist viewdocument viewmenu workspace
    USES kernelpad::editing kernelpad::artwork Qt6::DBus Qt6::Widgets)

add_executable(kernelpad main.cpp)
target_link_libraries(kernelpad PRIVATE kernelpad::cli kernelpad::ui)
target_compile_definitions(kernelpad PRIVATE KERNELPAD_VERSION="${PROJECT_VERSION}")
set_target_properties(kernelpad PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
