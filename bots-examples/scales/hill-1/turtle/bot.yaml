name: "turtle"
llm: "Claude"
