#compdef kernelpad

local json='--json[print one JSON object per line]'
local -a flags subcommands=(
    'regions:list the strings that hold code'
    'extract:print the kernels as their compiler gets them'
    'highlight:print files in colour'
    'check:report the mistakes in kernels'
    'format:lay out the kernels with clang-format'
    'resources:list the registers, spills and occupancy of kernels'
    'diff:print a unified diff'
    'passes:list the passes of an MLIR dump'
)

if ((CURRENT == 2)); then
    local result=1
    _describe command subcommands && result=0
    _arguments '(- *)'{-h,--help}'[show help]' '(- *)'{-v,--version}'[show the version]' '*:file:_files' && result=0
    return result
fi

case $words[2] in
regions)
    flags=($json)
    ;;
extract)
    flags=("(-o --output)$json" '(--json -o --output)'{-o+,--output=}'[write the files into this folder]:folder:_files -/')
    ;;
highlight)
    flags=(
        '--format=[output format]:format:(ansi html json)'
        '--theme=[colour theme]:theme:(light dark)'
        '--language=[language of the files]:language:(text python cpp cuda hip mlir opencl metal ptx markdown notebook sass amdgcn llvm)'
        '--line-numbers[number the lines of html]'
    )
    ;;
check)
    flags=(
        $json
        '--clangd[also report what clangd finds]'
        '*--set=[try a value for a field or a constant]:name and value:'
        '--compile[also run the installed compilers]'
        '--log=[also place the errors of this build log]:log:_files'
        '--python=[the Python whose PyTorch headers to use]:program:_files'
        '--time-limit=[stop each compiler run after this long]:seconds: '
    )
    ;;
format)
    flags=('--check[change nothing; fail if something would change]')
    ;;
resources)
    flags=(
        '--json[print one JSON object per line]'
        '--arch=[the GPU, such as sm_90 or gfx90a]:a:'
        '--threads=[the block size]:n:'
        '--fail-on-spill[fail if a kernel spills]'
        '*--set=[try a value for a field or a constant]:name and value:'
        '--python=[the Python to take headers from]:program:'
        '--time-limit=[stop each compiler run after this many seconds]:seconds:'
    )
    ;;
diff)
    flags=(
        '--kernels[compare the kernels as the compiler sees them]'
        '--resources[compare them with their figures]'
        '--assembly[compare their PTX or AMD ISA]'
        '--sass[compare their SASS]'
        '--python=[the Python to take headers from]:program:'
        '--time-limit=[stop each compiler run after this many seconds]:seconds:'
    )
    ;;
passes)
    flags=(
        '--op=[count the operations of this name]:operation:'
        "(--show --diff)$json"
        '(--json --diff)--show=[print the dump of this pass]:pass number: '
        '(--json --show)--diff=[print what this pass changed]:pass number: '
    )
    ;;
*)
    _files
    return
    ;;
esac

shift words
((CURRENT--))
_arguments -S $flags '(- *)'{-h,--help}'[show help]' '*:file:_files'
