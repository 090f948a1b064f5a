name: "veteran"
llm: "self-play"
