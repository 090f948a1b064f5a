name: "planner"
llm: "Claude"
