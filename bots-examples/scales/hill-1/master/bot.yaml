name: "master"
llm: "self-play"
