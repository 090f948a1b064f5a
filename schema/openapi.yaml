openapi: 3.1.0
info:
  title: botarena
  version: "1"
  description: >-
    The JSON API of `botarena serve`. Later releases may add keys. A POST only queues a job: follow its
    Location until `state` is done or failed, or give `wait`. Lists come 50 rows at a time.
paths:
  /bots:
    post:
      summary: >-
        Submit a repository, or update its bot. Asking again before its job has registered the bot
        gives that job, which then fetches again. Where the arena takes pasted bots, enter code instead.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              anyOf: [{required: [repo_url]}, {required: [code]}, {required: [key]}]
              properties:
                code: {type: string, description: "bot.py, or a model's whole answer that holds it. It stays private."}
                verbatim: {type: boolean}
                new_key:
                  type: string
                  pattern: "^[0-9a-f]{32}$"
                  description: A random key of your own for a new bot. Sending the request again then gives the same bot.
                name: {type: string, description: By default "pasted bot".}
                llm: {type: string, description: By default "an unnamed model".}
                prompt: {type: string, description: "The idea, for its page."}
                key:
                  type: string
                  description: >-
                    A pasted bot's key or private link. The other fields then change that bot, those that are left
                    out stay as they are, and a withdrawn bot comes back.
                entry_code: &entry_code {type: string, description: "If the arena has one, a new bot needs it, and it raises the limits of an address."}
                wait: &wait {type: boolean, description: "Answer only when the job has ended, or after 38 s."}
                repo_url: {type: string, description: An HTTPS repository on an allowed host.}
                branch: {type: [string, "null"], maxLength: 250}
      responses: &queued
        "200":
          description: With `wait`, the job has ended.
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
        "202":
          description: The job is stored, and survives a restart.
          headers: {Location: {schema: {type: string}}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
        default: &error
          description: >-
            400 bad request; 403 another origin, a closed arena, a retired owner, or a wrong key or entry code; 404 no such thing;
            413 a body over 4096 bytes, or code over 256 KiB;
            429 too many from this address or repository; 503 a full queue,
            too many connections or trouble on the host. 429 and 503 come with Retry-After when it is known.
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  /matches:
    post:
      summary: Challenge one bot with another, unranked.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [bot_a_id, bot_b_id]
              properties:
                bot_a_id: {type: string}
                bot_b_id: {type: string}
                seed: {type: integer, minimum: 0, maximum: 9007199254740991, default: 0}
                wait: *wait
      responses: *queued
  /try:
    post:
      summary: Check a bot and practise with it, under the season's rules. It is never ranked or listed.
      description: >-
        A form with the same fields works too, and there `against` has commas. Any other field is refused. Only this answer
        has `code`. Whoever has the job's id can read its report, so share a match's id instead.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [code]
              properties:
                code: {type: string, description: "bot.py, or a model's whole answer that holds it."}
                against:
                  type: array
                  maxItems: 8
                  items: {type: string}
                  description: Examples by name, or bots on the ladder by id or name. By default it plays the scale of the arena's rules, or the examples if the rules have no scale.
                verbatim: {type: boolean, description: "The code is bot.py itself, and is played exactly as it is."}
                name: {type: string, description: What its fights call it.}
                llm: {type: string}
                entry_code: *entry_code
                wait: *wait
      responses: *queued
  /mine:
    post:
      summary: Show, withdraw or erase the pasted bot that has this key, or get its code.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [key]
              properties:
                key: {type: string}
                action: {enum: [show, withdraw, erase, code], default: show}
                version: {type: integer, description: For the action code. By default the current version.}
      responses:
        "200":
          description: An erased bot leaves every page at once, and the disk as soon as no tournament is running.
          content:
            application/json:
              schema:
                type: object
                required: [state, bot]
                properties:
                  state: {enum: [ranked, withdrawn, retired, erased]}
                  code: {type: string, description: "For the action code: that version's bot.py."}
                  versions:
                    type: array
                    items: {type: object, properties: {number: {type: integer}, added_at: {type: string}, current: {type: boolean}}}
                  bot: {oneOf: [{$ref: "#/components/schemas/Bot"}, {type: "null"}]}
        default: *error
  /api/connector:
    get:
      summary: The caller's own address for the Model Context Protocol, whose calls count against the caller's limits.
      responses:
        "200":
          description: It is /mcp and a ticket.
          content: {application/json: {schema: {type: object, required: [url], properties: {url: {type: string}}}}}
        default: *error
  /api/jobs/{id}:
    get:
      summary: A job. It is kept for 30 days, and a try for as long as the operator says.
      parameters: [&id {name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: The job.
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
        default: *error
  /api/leaderboard:
    get:
      summary: The standings, best first.
      parameters:
        - &page {name: page, in: query, schema: {type: integer, minimum: 1}}
        - {name: by, in: query, schema: {enum: [bot, llm]}}
        - {name: season, in: query, description: A past one is as it ended., schema: {type: integer, minimum: 1}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                required: [standings, season, ended_at, rebuilt]
                properties:
                  standings: {type: array, items: {$ref: "#/components/schemas/Standing"}}
                  season: {type: integer}
                  ended_at: {type: [string, "null"]}
                  rebuilt: {type: boolean, description: Its players were worked out from its matches afterwards.}
        default: *error
  /api/bots:
    get:
      summary: The bots that are not retired, by name.
      parameters:
        - *page
        - {name: q, in: query, description: "Its id or URL, or words that its name, owner, repository or model must have.", schema: {type: string}}
        - {name: owner, in: query, description: Exactly this owner's., schema: {type: string}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                required: [bots]
                properties: {bots: {type: array, items: {$ref: "#/components/schemas/Bot"}}}
        default: *error
  /api/bots/{id}:
    get:
      summary: A bot.
      parameters: [*id]
      responses:
        "200":
          description: The bot.
          content: {application/json: {schema: {$ref: "#/components/schemas/Bot"}}}
        default: *error
  /api/matches:
    get:
      summary: Matches, newest first.
      parameters:
        - {name: bot, in: query, description: A bot's id., schema: {type: string}}
        - {name: version, in: query, description: A source hash., schema: {type: string}}
        - {name: model, in: query, description: Its bots against those of other models., schema: {type: string}}
        - {name: rival, in: query, description: The other side's id., schema: {type: string}}
        - {name: rival_version, in: query, description: The other side's source hash., schema: {type: string}}
        - {name: result, in: query, description: "For the bot, version or model.", schema: {enum: [win, draw, loss]}}
        - {name: kind, in: query, schema: {enum: [match, ladder, event, challenge]}}
        - {name: season, in: query, description: Those that its standings count., schema: {type: integer}}
        - {name: event, in: query, description: An event's number., schema: {type: integer}}
        - {name: entrant, in: query, description: "With an event, an entrant's number in it.", schema: {type: integer}}
        - {name: rival_entrant, in: query, description: The other side's number., schema: {type: integer}}
        - {name: before, in: query, description: From the page before., schema: {type: integer}}
      responses:
        "200":
          description: One page. `before` is null on the last.
          content:
            application/json:
              schema:
                type: object
                required: [total, matches, before]
                properties:
                  total: {type: [integer, "null"], description: "Null for a season without a bot, version or model."}
                  matches: {type: array, items: {$ref: "#/components/schemas/Match"}}
                  before: {type: [integer, "null"]}
        default: *error
  /api/matches/{id}:
    get:
      summary: A match.
      parameters: [*id]
      responses:
        "200":
          description: The match.
          content: {application/json: {schema: {$ref: "#/components/schemas/Match"}}}
        default: *error
  /api/events:
    get:
      summary: The saved events, newest first.
      parameters: [*page]
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                required: [events]
                properties: {events: {type: array, items: {$ref: "#/components/schemas/Event"}}}
        default: *error
  /api/events/{id}:
    get:
      summary: An event with its results. Its fights are at /api/matches?event=ID.
      parameters: [*id]
      responses:
        "200":
          description: The event.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Event"
                required: [rules, first_seed, seeds, entrants, standings]
                properties:
                  rules: {type: object}
                  first_seed: {type: integer}
                  seeds: {type: integer}
                  standings: {type: array, items: {$ref: "#/components/schemas/Standing"}}
                  entrants:
                    type: array
                    items:
                      type: object
                      required: [number, label, llm, url, commit, status, problem, place]
                      properties:
                        number: {type: integer, description: As `entrant` takes it in /api/matches.}
                        label: {type: string}
                        llm: {type: string}
                        url: {type: [string, "null"]}
                        commit: {type: [string, "null"]}
                        status: {enum: [entered, played, failed]}
                        problem: {type: [string, "null"]}
                        place: {type: [integer, "null"]}
        default: *error
  /healthz:
    get:
      summary: For monitors.
      responses:
        "200":
          description: The server can read and write its ledger.
          content:
            application/json:
              schema:
                type: object
                required: [status, open_jobs, last_tournament_at, failing_refreshes, free_disk_bytes, last_backup_age_seconds]
                properties:
                  status: {const: ok}
                  open_jobs: {type: integer}
                  last_tournament_at: {type: [string, "null"], description: When the ladder's last one ended.}
                  failing_refreshes: {type: integer, description: The ranked bots whose last refresh failed.}
                  free_disk_bytes: {type: integer, description: On the disk of the home.}
                  last_backup_age_seconds: {type: [integer, "null"], description: Null if it has never been backed up.}
        default: *error
components:
  schemas:
    Error:
      type: object
      required: [error]
      properties: {error: {type: string}}
    Page:
      type: object
      required: [total, page, pages]
      properties: {total: {type: integer}, page: {type: integer}, pages: {type: integer}}
    Event:
      type: object
      required: [id, name, format, played_at, entrant_count]
      properties:
        id: {type: integer}
        name: {type: string}
        format: {enum: [entries, league, knockout]}
        played_at: {type: string}
        entrant_count: {type: integer}
    Standing:
      type: object
      required: [rank, tied, name, label, llm, rating, low, high, wins, draws, losses, hp_margin, provisional]
      properties:
        id: {type: [string, "null"], description: "Absent for a model, and null for a retired bot in a past season."}
        rank: {type: integer}
        tied: {type: boolean}
        name: {type: string}
        label: {type: string, description: "The name, with the id if another bot shares it."}
        llm: {type: string}
        rating: {type: number}
        low: {type: number}
        high: {type: number}
        wins: {type: integer}
        draws: {type: integer}
        losses: {type: integer}
        hp_margin: {type: number}
        failed: {type: integer, description: "For a model: how many of its bots did not load."}
        deviation: {type: number, description: "For a model: the standard deviation of its bots' ratings."}
        provisional: {type: boolean, description: "For a model: it has one bot, which gives no claim."}
        same_code:
          type: array
          description: The other bots that share this row. Absent for a model.
          items:
            type: object
            properties: {id: {type: [string, "null"]}, name: {type: string}, label: {type: string}, llm: {type: string}}
    Bot:
      type: object
      required: [id, name, label, llm, prompt, url, branch, commit, source_hash, versions, same_code_as, standing]
      properties:
        id: {type: string}
        name: {type: string}
        label: {type: string}
        llm: {type: string}
        prompt: {type: [string, "null"]}
        url: {type: [string, "null"], description: "Null for a repository on the server, and for a pasted bot."}
        pasted: {type: boolean}
        branch: {type: string}
        commit: {type: string}
        source_hash: {type: string}
        versions: {type: integer}
        version: {type: integer, description: "The number of the current one, from 1."}
        withdrawn: {type: boolean, description: Its author has taken it off the ladder.}
        refresh_problem: {type: [string, "null"], description: Why its last refresh failed.}
        same_code_as: {type: [string, "null"], description: The bot that stands for this code.}
        standing: {oneOf: [{$ref: "#/components/schemas/Standing"}, {type: "null"}]}
    Match:
      type: object
      required: [id, seed, winner, reason, ticks, kind, played_at, replay, bots]
      properties:
        id: {type: string}
        seed: {type: integer}
        winner: {enum: [a, b, draw]}
        reason: {enum: [knockout, tick_limit, forfeit]}
        ticks: {type: integer}
        python: {type: [string, "null"], description: The version that ran the bots.}
        kind: {enum: [match, ladder, event, challenge, try]}
        seasons: {type: array, items: {type: integer}, description: Those that have counted it.}
        events: {type: array, items: {type: string}, description: The names of those that counted it.}
        side: {enum: [a, b], description: "In a try's job, the side of the pasted bot."}
        played_at: {type: string}
        slug: {type: string, description: "The id, with an ending if that is needed to find it under these names. It serves wherever an id does."}
        replay:
          type: [string, "null"]
          description: Its path on this server, or null once pruned. The endings .gif, .png and .html work too.
        bots:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: object
            required: [id, name, llm, hp, faults]
            properties:
              id: {type: [string, "null"]}
              name: {type: string}
              llm: {type: string}
              hp: {type: number}
              faults: {type: integer}
    Job:
      type: object
      required: [id, kind, state, ahead, error, bot, best, match]
      properties:
        id: {type: string}
        kind: {enum: [submit, challenge, try]}
        key: {type: string, description: "Only in the answer to the POST that brings a new pasted bot. Its private link is /mine#KEY."}
        state: {enum: [queued, fetching, checking, fighting, done, failed]}
        ahead: {type: integer, description: Open jobs of its kind that came before it.}
        error: {type: [string, "null"]}
        try_later: {type: boolean, description: It failed through no fault of the bot's.}
        warning: {type: [string, "null"], description: What to look at in the bot's bot.yaml.}
        bot: {oneOf: [{$ref: "#/components/schemas/Bot"}, {type: "null"}]}
        best: {type: array, items: {$ref: "#/components/schemas/Match"}}
        match: {oneOf: [{$ref: "#/components/schemas/Match"}, {type: "null"}]}
        played: {type: integer, description: Its matches so far.}
        planned: {type: integer}
        submitted_url: {type: [string, "null"], description: With any branch.}
        branch: {type: [string, "null"]}
        commit: {type: [string, "null"]}
        status: {enum: [new, updated, unchanged, withdrawn, null], description: What it did to the bot's code.}
        rank: {type: [integer, "null"], description: When it ended. The bot's standing has today's.}
        competitors: {type: [integer, "null"]}
        sides:
          type: array
          description: A challenge's two bots.
          items: {type: object, properties: {id: {type: [string, "null"]}, label: {type: string}}}
        rating:
          type: [object, "null"]
          description: A try's rating, if it plays the scale. The figures are null until the try is done.
          properties:
            scale: {type: string}
            rating: {type: [number, "null"]}
            low: {type: [number, "null"]}
            high: {type: [number, "null"]}
            beyond: {enum: [below, above, null], description: Set if the rating is past an end of the scale.}
            points: {type: number}
            games: {type: integer}
            next: {type: [string, "null"], description: The weakest opponent that the bot does not beat.}
            verdict: {type: [string, "null"]}
            opponents:
              type: array
              items:
                type: object
                properties:
                  name: {type: string}
                  about: {type: string}
                  rating: {type: number}
                  wins: {type: integer}
                  draws: {type: integer}
                  losses: {type: integer}
        findings:
          type: array
          description: A try's mistakes. Lines count from the start of the code.
          items:
            type: object
            required: [level, cause, where, line, message, count]
            properties:
              level: {enum: [error, warning]}
              cause: {type: string}
              where: {type: string}
              line: {type: [integer, "null"]}
              message: {type: string}
              count: {type: integer}
        matches: {type: array, description: "A try's, as they end.", items: {$ref: "#/components/schemas/Match"}}
        report: {type: [string, "null"], description: "A try's, in Markdown, to give back to the model."}
        notice: {type: [string, "null"], description: "What a try lacks, and why: some of its matches, or their prints."}
        code: {type: [string, "null"], description: What was taken from the answer as bot.py.}
        candidates: {type: array, maxItems: 1, items: {type: string}, description: "The same, as a list."}
        candidate: {type: [integer, "null"], description: "0 once that code has been checked."}
