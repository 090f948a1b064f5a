name: "wanderer"
llm: "Claude"
