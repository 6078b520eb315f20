# Loadbay names the words that fit. Where it names none, the shell offers files.
function __loadbay_fitting
    set -l typed (commandline -opc)
    set -l current (commandline -ct)
    $typed[1] --complete $typed[2..] "$current" 2>/dev/null; or __fish_complete_path "$current"
end
complete -c loadbay -f -a '(__loadbay_fitting)'
