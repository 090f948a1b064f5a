name: "captain"
llm: "self-play"
