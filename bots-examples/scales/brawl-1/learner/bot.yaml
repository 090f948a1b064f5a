name: "learner"
llm: "Claude"
