name: skirmisher
llm: Claude
# Written in one go, from this and the text of `botarena prompt` alone.
prompt: >-
  A skirmisher: predict where the opponent will be, land every shot, then protect the lead by running along the walls until time is up.
  Keep it under 130 lines, with type hints and lines of at most 100 characters.
