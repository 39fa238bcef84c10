#compdef kernelpad

local json='--json[print one JSON object per line]'
local -a options commands=(
    'regions:list the strings that hold code'
    'extract:print the kernels as their compiler gets them'
    'highlight:print files in colour'
    'check:report the mistakes in kernels'
    'passes:list the passes of an MLIR dump'
)

if ((CURRENT == 2)); then
    _arguments '(- *)'{-h,--help}'[show help]' '(- *)'{-v,--version}'[show the version]' \
        '1: :{_alternative "commands:command:_describe command commands" "files:file:_files"}'
    return
fi

case $words[2] in
regions)
    options=($json)
    ;;
extract)
    options=("(-o --output)$json" '(--json -o --output)'{-o+,--output=}'[write the files into this folder]:folder:_files -/')
    ;;
highlight)
    options=(
        '--format=[output format]:format:(ansi html json)'
        '--theme=[colour theme]:theme:(light dark)'
        '--language=[language of the files]:language:(text python cpp cuda hip mlir opencl metal ptx)'
        '--line-numbers[number the lines of html]'
    )
    ;;
check)
    options=(
        $json
        '--compile[also run the installed compilers]'
        '--log=[also place the errors of this build log]:log:_files'
        '--python=[the Python whose PyTorch headers to use]:program:_files'
        '--time-limit=[stop each compiler run after this long]:seconds: '
    )
    ;;
passes)
    options=(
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
_arguments -S $options '(- *)'{-h,--help}'[show help]' '*:file:_files'
