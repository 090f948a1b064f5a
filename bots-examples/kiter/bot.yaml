name: kiter
llm: Claude
prompt: Shoot from a distance, and run while the gun cools down.
