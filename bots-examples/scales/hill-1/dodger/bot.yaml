name: "dodger"
llm: "Claude"
