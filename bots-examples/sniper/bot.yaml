name: sniper
llm: Claude
prompt: Stand still, keep the opponent in your sights, and fire at where it is in range.
