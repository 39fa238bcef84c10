# shellcheck shell=bash
# Bash completion for kernelpad. Where this offers nothing, bash offers file names.

_kernelpad() {
    local word=$2 previous=$3 command='' words=''
    ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}
    # Bash splits --format=html at the equals sign.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    COMPREPLY=()

    case $previous in
    --format) words='ansi html json' ;;
    --language) words='text python cpp cuda hip mlir opencl metal ptx markdown notebook sass amdgcn llvm' ;;
    --theme) words='light dark' ;;
    --op | --show | --diff | --time-limit | --set | --threads | --arch) ;;
    --log | --python) return ;;
    -o | --output)
        compopt +o default -o dirnames
        return
        ;;
    *)
        if [[ $word != -* ]]; then
            if [[ -z $command ]]; then
                compopt -o filenames
                mapfile -t COMPREPLY < <(
                    compgen -W 'regions extract highlight check format resources diff passes' -- "$word"
                    compgen -f -- "$word"
                )
            fi
            return
        fi
        case $command in
        '') words='--help --version' ;;
        regions) words='--help --json' ;;
        extract) words='--help --json --output' ;;
        highlight) words='--help --format --theme --language --line-numbers' ;;
        check) words='--help --json --clangd --compile --log --set --python --time-limit' ;;
        resources) words='--help --json --arch --set --threads --fail-on-spill --python --time-limit' ;;
        diff) words='--help --kernels --resources --assembly --sass --python --time-limit' ;;
        format) words='--help --check' ;;
        passes) words='--help --json --op --show --diff' ;;
        esac
        ;;
    esac
    compopt +o default
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _kernelpad kernelpad
