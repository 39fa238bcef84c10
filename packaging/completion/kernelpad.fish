# Fish completion for kernelpad.

# Only the first argument can be a subcommand; later, the same word is a file.
function __kernelpad_runs
    set -l words (commandline -opc)
    contains -- "$words[2]" $argv
end

complete -c kernelpad -s h -l help -d 'Show help'
complete -c kernelpad -n __fish_is_first_arg -s v -l version -d 'Show the version'
complete -c kernelpad -n __fish_is_first_arg -a regions -d 'List the strings that hold code'
complete -c kernelpad -n __fish_is_first_arg -a extract -d 'Print the kernels as their compiler gets them'
complete -c kernelpad -n __fish_is_first_arg -a highlight -d 'Print files in colour'
complete -c kernelpad -n __fish_is_first_arg -a check -d 'Report the mistakes in kernels'
complete -c kernelpad -n __fish_is_first_arg -a format -d 'Lay out the kernels with clang-format'
complete -c kernelpad -n __fish_is_first_arg -a resources -d 'List the registers, spills and occupancy of kernels'
complete -c kernelpad -n __fish_is_first_arg -a diff -d 'Print a unified diff'
complete -c kernelpad -n __fish_is_first_arg -a passes -d 'List the passes of an MLIR dump'

complete -c kernelpad -n '__kernelpad_runs regions extract check resources passes' -l json -d 'Print one JSON object per line'

complete -c kernelpad -n '__kernelpad_runs extract' -s o -l output -xa '(__fish_complete_directories)' -d 'Write the files into this folder'

complete -c kernelpad -n '__kernelpad_runs highlight' -l format -xa 'ansi html json' -d 'Output format'
complete -c kernelpad -n '__kernelpad_runs highlight' -l theme -xa 'light dark' -d 'Colour theme'
complete -c kernelpad -n '__kernelpad_runs highlight' -l language -xa 'text python cpp cuda hip mlir opencl metal ptx markdown notebook sass amdgcn llvm' -d 'Language of the files'
complete -c kernelpad -n '__kernelpad_runs highlight' -l line-numbers -d 'Number the lines of html'

complete -c kernelpad -n '__kernelpad_runs check' -l clangd -d 'Also report what clangd finds'
complete -c kernelpad -n '__kernelpad_runs check' -l compile -d 'Also run the installed compilers'
complete -c kernelpad -n '__kernelpad_runs check' -l log -r -d 'Also place the errors of this build log'
complete -c kernelpad -n '__kernelpad_runs check resources diff' -l python -r -d 'The Python whose PyTorch headers to use'
complete -c kernelpad -n '__kernelpad_runs check resources diff' -l time-limit -x -d 'Stop each compiler run after this many seconds'

complete -c kernelpad -n '__kernelpad_runs format' -l check -d 'Change nothing; fail if something would change'

complete -c kernelpad -n '__kernelpad_runs passes' -l op -x -d 'Count the operations of this name'
complete -c kernelpad -n '__kernelpad_runs passes' -l show -x -d 'Print the dump of this pass'
complete -c kernelpad -n '__kernelpad_runs passes' -l diff -x -d 'Print what this pass changed'

complete -c kernelpad -n '__kernelpad_runs check resources' -l set -x -d 'Try a value for a field or a constant'
complete -c kernelpad -n '__kernelpad_runs resources' -l arch -x -d 'The GPU, such as sm_90 or gfx90a'
complete -c kernelpad -n '__kernelpad_runs resources' -l threads -x -d 'The block size'
complete -c kernelpad -n '__kernelpad_runs resources' -l fail-on-spill -d 'Fail if a kernel spills'

complete -c kernelpad -n '__kernelpad_runs diff' -l kernels -d 'Compare the kernels as the compiler sees them'
complete -c kernelpad -n '__kernelpad_runs diff' -l resources -d 'Compare them with their figures'
complete -c kernelpad -n '__kernelpad_runs diff' -l assembly -d 'Compare their PTX or AMD ISA'
complete -c kernelpad -n '__kernelpad_runs diff' -l sass -d 'Compare their SASS'
