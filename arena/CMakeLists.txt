add_library(arena STATIC
  bots/bot.c bots/draft.c bots/examples.c bots/local.c bots/manifest.c
  ledger/archive.c ledger/ledger.c ledger/matches.c ledger/query.c ledger/row.c
  doctor/doctor.c
  play/fight.c)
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

botarena_embed(arena ARENA_FILES "${CMAKE_CURRENT_SOURCE_DIR}" doctor/probe.py)

file(GLOB commands CONFIGURE_DEPENDS cli/*.c)
add_executable(botarena ${commands})
target_link_libraries(botarena PRIVATE arena)
target_compile_definitions(botarena PRIVATE BOTARENA_VERSION="${PROJECT_VERSION}")
set_target_properties(botarena PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
botarena_sanitize(botarena)
install(TARGETS botarena DESTINATION bin)
