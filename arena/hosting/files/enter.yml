name: Enter a bot
description: Put one of your own repositories on the ladder.
title: Enter a bot
body:
  - type: input
    id: url
    attributes:
      label: Repository URL
      description: A public repository of your own, with bot.py and bot.yaml at its top. The answer comes here.
      placeholder: https://github.com/you/your-bot
    validations:
      required: true
