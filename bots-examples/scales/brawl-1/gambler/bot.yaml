name: "gambler"
llm: "Claude"
