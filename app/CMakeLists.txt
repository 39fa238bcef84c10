kernelpad_module(files MOC
    PARTS bytesource filewatcher folders kernelexport linecounter linereader recovery safesave textfile textformat
    USES kernelpad::kernels)

kernelpad_module(ir
    PARTS alignment banner dumpscanner irdiff irline locations navigation passdump
    USES kernelpad::files)
target_include_directories(kernelpad_ir SYSTEM PRIVATE "${DTL_INCLUDE_DIR}")

kernelpad_module(document MOC
    PARTS analyser autosave background diffside document excerpt filewindow folderfilter folderindex kernelmodel
          provisionalkernel settings textbuffer textmodel
    USES kernelpad::ir kernelpad::render)

kernelpad_module(editing MOC
    PARTS brackets elision filesearch folding linecommands marks mlircontext rename search symbols words
    USES kernelpad::document)

kernelpad_module(checks MOC
    PARTS argumentlints bindinglints buildcache buildlog checker compilation compileflags devicecode diagnostics
          excuses lints logmatching problem ptx signature stringlints toolchain toolrun
    USES kernelpad::document)

kernelpad_module(cli
    PARTS checkcommand commands console extractcommand highlightcommand inputs passescommand regionscommand
    USES kernelpad::checks)

kernelpad_module(ui WIDGETS MOC
    PARTS actionset appearance application checkmenu codeeditor codeview dialogs diffpage docks documentpage
          editmenu editorpanel elidedlabel filedelegate filefinder filemenu filespanel findbar finder flatstyle folds
          gomenu gutter helpmenu icons kernelpane largefilepage mainwindow messagebar mlirassistant outlinepanel
          overlay page pagetabs passespanel picker problemspanel ptxview recoveryprompt settingsdialog startpage
          statusbar systemtheme twocolumnlist viewdocument viewmenu workspace
    USES kernelpad::checks kernelpad::editing kernelpad::artwork Qt6::DBus Qt6::Widgets)

add_executable(kernelpad main.cpp)
target_link_libraries(kernelpad PRIVATE kernelpad::cli kernelpad::ui)
target_compile_definitions(kernelpad PRIVATE KERNELPAD_VERSION="${PROJECT_VERSION}")
set_target_properties(kernelpad PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
