name: rusher
llm: Claude
prompt: Run straight at the opponent and swing until one of us falls.
