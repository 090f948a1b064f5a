name: turtle
llm: Claude
prompt: Hold your ground with your back to the opponent, block, and shoot when it is safe.
