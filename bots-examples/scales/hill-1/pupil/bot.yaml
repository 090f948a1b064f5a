name: "pupil"
llm: "self-play"
