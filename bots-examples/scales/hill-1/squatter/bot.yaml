name: "squatter"
llm: "Claude"
