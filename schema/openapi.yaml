openapi: 3.1.0
info:
  title: botarena
  version: "1"
  description: >-
    The JSON API of `botarena serve`. Later releases may add keys. A POST only queues a job: follow its
    Location until `state` is done or failed. Lists come 50 rows at a time.
paths:
  /bots:
    post:
      summary: Submit a repository, or update its bot. Asking again for an open job gives that job.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [repo_url]
              properties:
                repo_url: {type: string, description: An HTTPS repository on an allowed host.}
                branch: {type: [string, "null"], maxLength: 250}
      responses: &queued
        "202":
          description: The job is in the ledger.
          headers: {Location: {schema: {type: string}}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
        default: &error
          description: >-
            400 bad request; 403 another origin, a closed arena or a retired owner; 404 no such thing;
            413 a body over 4096 bytes; 429 too many from this address or repository; 503 a full queue,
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
      responses: *queued
  /api/jobs/{id}:
    get:
      summary: A job. It is kept for 30 days.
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
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                required: [standings]
                properties: {standings: {type: array, items: {$ref: "#/components/schemas/Standing"}}}
        default: *error
  /api/bots:
    get:
      summary: The bots that are not retired, by name.
      parameters: [*page]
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
                  total: {type: integer}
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
  /healthz:
    get:
      summary: For monitors.
      responses:
        "200":
          description: The server can read its ledger.
          content:
            application/json:
              schema:
                type: object
                required: [status, open_jobs]
                properties: {status: {const: ok}, open_jobs: {type: integer}}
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
    Standing:
      type: object
      required: [rank, tied, name, label, llm, rating, low, high, wins, draws, losses, hp_margin, provisional]
      properties:
        id: {type: string, description: Absent for a model.}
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
        provisional: {type: boolean}
    Bot:
      type: object
      required: [id, name, label, llm, prompt, url, branch, commit, source_hash, versions, same_code_as, standing]
      properties:
        id: {type: string}
        name: {type: string}
        label: {type: string}
        llm: {type: string}
        prompt: {type: [string, "null"]}
        url: {type: [string, "null"], description: Null for a repository on the server.}
        branch: {type: string}
        commit: {type: string}
        source_hash: {type: string}
        versions: {type: integer}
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
        kind: {enum: [match, ladder, event, challenge]}
        played_at: {type: string}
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
        kind: {enum: [submit, challenge]}
        state: {enum: [queued, fetching, checking, fighting, done, failed]}
        ahead: {type: integer, description: Open jobs of its kind that came before it.}
        error: {type: [string, "null"]}
        try_later: {type: boolean, description: It failed through no fault of the bot's.}
        warning: {type: [string, "null"], description: What to look at in the bot's bot.yaml.}
        bot: {oneOf: [{$ref: "#/components/schemas/Bot"}, {type: "null"}]}
        best: {type: array, items: {$ref: "#/components/schemas/Match"}}
        match: {oneOf: [{$ref: "#/components/schemas/Match"}, {type: "null"}]}
