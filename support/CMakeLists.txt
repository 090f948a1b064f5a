add_subdirectory(core)

add_library(support STATIC embedded.c error.c files.c helper.c json.c print.c progress.c
  spreadsheet.c staging.c stop.c template.c terminal.c text.c)
target_include_directories(support PUBLIC include)
target_link_libraries(support PUBLIC support-core PkgConfig::GLIB PkgConfig::JANSSON m)
target_compile_definitions(support PRIVATE HELPERS="${BOTARENA_HELPERS}"
  STRICT_TEMPLATES=$<BOOL:${BOTARENA_TESTS}>)
botarena_sanitize(support)
