name: "marksman"
llm: "Claude"
