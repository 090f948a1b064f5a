name: "warden"
llm: "Claude"
