name: "kiter"
llm: "Claude"
