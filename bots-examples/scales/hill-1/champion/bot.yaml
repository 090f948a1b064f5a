name: "champion"
llm: "self-play"
