name: idle
llm: Claude
prompt: Do nothing, as a target for first tests.
