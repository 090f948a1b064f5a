# Bash completion for botarena. Its lists come from the program's own help.
_botarena() {
    local table="(@command_flags)" valued=" @valued_flags -o "
    local -A flags="$table"
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command="" choices="" name i
    for ((i = 1; i < COMP_CWORD; i++)); do
        if [[ $valued == *" ${COMP_WORDS[i]} "* ]]; then
            ((i++))
        elif [[ ${COMP_WORDS[i]} != -* && (-z $command || $command == shard) ]]; then
            command=${command:+$command }${COMP_WORDS[i]}
        fi
    done

    case $previous in
    --sandbox) choices="@sandboxes" ;;
    --format) choices="html gif png json" ;;
    --by) choices="bot llm" ;;
    --executor) choices="local slurm" ;;
    --against | --bot) choices="@examples" ;;
    *)
        if [[ $valued == *" $previous "* ]]; then
            choices=""
        elif [[ $current == -* ]]; then
            choices="@common_flags ${flags[${command:-none}]}"
        elif [[ -z $command || $command == shard ]]; then
            for name in "${!flags[@]}"; do
                [[ $name == "$command"* ]] || continue
                name=${name#"$command "}
                choices+=" ${name%% *}"
            done
        elif [[ $command =~ ^(match|check|practice|compare|tournament)$ ]]; then
            choices="@examples"
            compopt -o plusdirs 2>/dev/null
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}
complete -o default -F _botarena botarena
