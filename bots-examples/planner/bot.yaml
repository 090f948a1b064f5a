name: planner
llm: Claude
# Written in one go, from this and the text of `botarena prompt` alone.
prompt: >-
  A planner: learn the opponent's habits in memory, and choose the action that scores best one tick ahead.
  Keep it under 130 lines, with type hints and lines of at most 100 characters.
