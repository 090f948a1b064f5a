name: "sniper"
llm: "Claude"
