file(GLOB sources CONFIGURE_DEPENDS */*.c)
list(FILTER sources EXCLUDE REGEX "/cli/|/programs/")
add_library(arena STATIC ${sources})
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

botarena_embed(arena DOCTOR_FILES "${CMAKE_CURRENT_SOURCE_DIR}" doctor/probe.py)
botarena_embed(arena CLUSTER_FILES "${CMAKE_CURRENT_SOURCE_DIR}" cluster/task.sh)
botarena_embed(arena COACH_FILES "${CMAKE_CURRENT_SOURCE_DIR}"
  coach/starter/bot.py coach/starter/__builtins__.pyi
  coach/texts/AGENTS.md coach/texts/forge.md coach/texts/prompt.md)

file(GLOB web_files CONFIGURE_DEPENDS web/pages/* web/static/*)
botarena_embed(arena WEB_FILES "${CMAKE_CURRENT_SOURCE_DIR}/web" ${web_files})

file(GLOB commands CONFIGURE_DEPENDS cli/*.c)
add_library(cli OBJECT ${commands})
target_link_libraries(cli PUBLIC arena)
botarena_sanitize(cli)

file(GLOB server CONFIGURE_DEPENDS web/server/*.c)
add_executable(botarena-serve programs/serve.c ${server})
target_link_libraries(botarena-serve PRIVATE cli PkgConfig::MICROHTTPD)
botarena_sanitize(botarena-serve)
botarena_helper(botarena-serve)

add_executable(botarena programs/botarena.c)
target_link_libraries(botarena PRIVATE cli)
set_target_properties(botarena PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
botarena_sanitize(botarena)
install(TARGETS botarena DESTINATION bin)

add_executable(botarena-fetch
  fetch/helper/branch.c fetch/helper/git.c fetch/helper/http.c fetch/helper/local.c fetch/helper/main.c
  fetch/helper/protocol.c fetch/helper/remote.c fetch/helper/tree.c)
target_link_libraries(botarena-fetch PRIVATE arena PkgConfig::CURL PkgConfig::GIT2)
botarena_helper(botarena-fetch)
