name: "search"
llm: "Claude"
