name: "flanker"
llm: "Claude"
