name: "idle"
llm: "Claude"
