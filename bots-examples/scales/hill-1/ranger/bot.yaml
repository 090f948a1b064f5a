name: "ranger"
llm: "self-play"
