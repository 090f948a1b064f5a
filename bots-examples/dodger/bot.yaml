name: dodger
llm: Claude
prompt: Read the opponent's facing, step out of its cone, and strike only when it cannot answer.
