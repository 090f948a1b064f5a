add_library(arena STATIC
  bots/bot.c bots/draft.c bots/examples.c bots/local.c bots/manifest.c
  cluster/results.c cluster/shard.c cluster/slurm.c
  coach/advice.c coach/answer.c coach/check.c coach/compare.c coach/forge.c coach/practice.c
  coach/sparring.c coach/starter.c coach/workshop.c
  doctor/doctor.c
  fetch/address.c fetch/fetch.c fetch/token.c
  ladder/contest.c ladder/demo.c ladder/event.c ladder/place.c ladder/ratings.c ladder/refresh.c
  ladder/rivals.c ladder/schedule.c
  ladder/season.c ladder/standings.c ladder/submit.c ladder/tournament.c
  ledger/archive.c ledger/backup.c ledger/bots.c ledger/home.c ledger/jobs.c ledger/ledger.c
  ledger/matches.c ledger/open.c ledger/prune.c ledger/query.c ledger/row.c ledger/seasons.c
  play/audit.c play/match.c play/lane.c play/lanes.c play/rematch.c play/speed.c
  web/board.c web/lists.c web/pages.c web/public.c web/site.c web/view_bot.c web/views.c)
target_compile_definitions(arena PUBLIC BOTARENA_VERSION="${PROJECT_VERSION}")
target_include_directories(arena PUBLIC .)
target_link_libraries(arena PUBLIC replay sandbox PRIVATE PkgConfig::SQLITE PkgConfig::YAML)
botarena_sanitize(arena)

file(GLOB migrations CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/schema/migrations/*.sql")
botarena_embed(arena MIGRATIONS "${PROJECT_SOURCE_DIR}/schema/migrations" ${migrations})
file(GLOB statements CONFIGURE_DEPENDS ledger/sql/*.sql)
botarena_embed(arena STATEMENTS "${CMAKE_CURRENT_SOURCE_DIR}" ${statements})
file(GLOB examples CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/bots-examples/*/*.py" "${PROJECT_SOURCE_DIR}/bots-examples/*/bot.yaml")
botarena_embed(arena EXAMPLES "${PROJECT_SOURCE_DIR}/bots-examples" ${examples})

botarena_embed(arena ARENA_FILES "${CMAKE_CURRENT_SOURCE_DIR}" doctor/probe.py cluster/task.sh
  coach/starter/bot.py coach/starter/__builtins__.pyi
  coach/texts/AGENTS.md coach/texts/forge.md coach/texts/prompt.md)

file(GLOB web_files CONFIGURE_DEPENDS web/pages/* web/static/*)
botarena_embed(arena WEB_FILES "${CMAKE_CURRENT_SOURCE_DIR}/web" ${web_files})

file(GLOB commands CONFIGURE_DEPENDS cli/*.c)
add_library(cli OBJECT ${commands})
target_link_libraries(cli PUBLIC arena)
botarena_sanitize(cli)

file(GLOB server CONFIGURE_DEPENDS web/server/*.c)
add_executable(botarena-serve ${server})
target_link_libraries(botarena-serve PRIVATE cli PkgConfig::MICROHTTPD)
botarena_sanitize(botarena-serve)
botarena_helper(botarena-serve)

add_executable(botarena web/launch.c)
target_link_libraries(botarena PRIVATE cli)
set_target_properties(botarena PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
botarena_sanitize(botarena)
install(TARGETS botarena DESTINATION bin)

add_executable(botarena-fetch
  fetch/helper/branch.c fetch/helper/http.c fetch/helper/local.c fetch/helper/main.c
  fetch/helper/protocol.c fetch/helper/remote.c fetch/helper/tree.c)
target_link_libraries(botarena-fetch PRIVATE arena PkgConfig::CURL PkgConfig::GIT2)
botarena_helper(botarena-fetch)
