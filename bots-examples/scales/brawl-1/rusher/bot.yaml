name: "rusher"
llm: "Claude"
