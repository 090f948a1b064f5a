name: "strafer"
llm: "Claude"
