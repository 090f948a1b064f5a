name: planner
llm: Claude
prompt: Look ahead with the kit, trying each action against the replies that the opponent has shown.
