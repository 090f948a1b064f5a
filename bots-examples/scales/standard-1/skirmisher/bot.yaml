name: "skirmisher"
llm: "Claude"
