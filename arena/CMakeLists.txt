# Each folder is a library that sees the public headers of those that it names, and of theirs.
function(arena_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 its "" "" "USES;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_library(${folder} STATIC ${sources})
  target_include_directories(${folder} PUBLIC ${folder}/include)
  target_link_libraries(${folder} PUBLIC ${its_USES} PRIVATE ${its_PRIVATE})
  botarena_sanitize(${folder})
endfunction()

# arena_embed(FOLDER SYMBOL BASE PATTERN...) embeds the files under BASE that match.
function(arena_embed folder symbol base)
  get_filename_component(base "${base}" ABSOLUTE)
  list(TRANSFORM ARGN PREPEND "${base}/")
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  botarena_embed(${folder} ${symbol} "${base}" ${files})
endfunction()

add_compile_definitions(BOTARENA_VERSION="${PROJECT_VERSION}")

arena_library(model USES coach replay sandbox)

arena_library(bots USES model PRIVATE PkgConfig::YAML)
arena_library(ledger USES model PRIVATE PkgConfig::SQLITE)
arena_library(fetch USES bots)

arena_library(play USES bots)
arena_library(settings USES bots ledger)

arena_library(contest USES ledger play)
arena_library(lookup USES fetch ledger)

arena_library(audit USES lookup play)
arena_library(authoring USES fetch play PRIVATE contest)
arena_library(doctor USES play)
arena_library(events USES contest lookup PRIVATE ${CSV_LIBRARY})
arena_library(ladder USES contest fetch)
arena_library(cluster USES ladder)
arena_library(hosting USES authoring)
# The GitHub repository that releases this build, from which a hosted arena installs it.
target_compile_definitions(hosting PRIVATE BOTARENA_REPOSITORY="$ENV{BOTARENA_REPOSITORY}")

arena_library(present USES authoring doctor ladder)
arena_library(pages USES present)

arena_library(cli USES audit cluster events hosting pages settings)
arena_library(server USES pages PRIVATE PkgConfig::MICROHTTPD)

arena_embed(bots EXAMPLES ../bots-examples */*.py */bot.yaml)
arena_embed(bots RIVALS ../bots-examples/rivals */*.py)
arena_embed(bots SCALES ../bots-examples/scales */scale.json */*/bot.py */*/bot.yaml)
arena_embed(ledger MIGRATIONS ../schema/migrations *.sql)
arena_embed(ledger STATEMENTS ledger sql/*.sql)
arena_embed(authoring AUTHORING_FILES . authoring/starter/*.* authoring/texts/*.md)
arena_embed(doctor DOCTOR_FILES . doctor/probe.py)
arena_embed(cluster CLUSTER_FILES . cluster/task.sh)
arena_embed(hosting HOSTING_FILES hosting/files *.md *.py *.txt *.yaml *.yml gitignore)
arena_embed(pages PAGE_FILES ../web templates/* static/*)
arena_embed(server MCP_FILES server mcp.json)
arena_embed(server API_FILES ../schema openapi.yaml)

add_executable(botarena programs/botarena.c)
target_link_libraries(botarena PRIVATE cli)
set_target_properties(botarena PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
botarena_sanitize(botarena)
install(TARGETS botarena DESTINATION bin)

add_executable(botarena-serve programs/serve.c)
target_link_libraries(botarena-serve PRIVATE cli server)
botarena_sanitize(botarena-serve)
botarena_helper(botarena-serve)

file(GLOB ask_helper CONFIGURE_DEPENDS authoring/ask/*.c)
add_executable(botarena-ask ${ask_helper})
target_include_directories(botarena-ask PRIVATE authoring/include)
target_link_libraries(botarena-ask PRIVATE coach support PkgConfig::CURL)
botarena_sanitize(botarena-ask)
botarena_helper(botarena-ask)

# Apart, so that its fuzzer needs neither libcurl nor libgit2.
add_library(git_protocol STATIC fetch/helper/protocol.c)
target_include_directories(git_protocol INTERFACE fetch)
target_link_libraries(git_protocol PUBLIC fetch)
botarena_sanitize(git_protocol)

file(GLOB fetch_helper CONFIGURE_DEPENDS fetch/helper/*.c)
list(FILTER fetch_helper EXCLUDE REGEX "/protocol\\.c$")
add_executable(botarena-fetch ${fetch_helper})
target_link_libraries(botarena-fetch PRIVATE git_protocol PkgConfig::CURL PkgConfig::GIT2)
botarena_sanitize(botarena-fetch)
botarena_helper(botarena-fetch)
