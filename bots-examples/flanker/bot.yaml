name: flanker
llm: Claude
# Written in one go, from this and the text of `botarena prompt` alone.
prompt: >-
  A flanker: strafe around the opponent, stay out of its cone, and strike from the side or behind.
  Keep it under 130 lines, with type hints and lines of at most 100 characters.
