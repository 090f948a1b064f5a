add_library(replay STATIC
  format/gzip.c format/read.c format/read_parts.c format/replay.c format/rules_json.c format/write.c
  text/summary.c text/tally.c text/timeline.c)
target_include_directories(replay PUBLIC include PRIVATE .)
target_link_libraries(replay PUBLIC engine support PkgConfig::JANSSON PRIVATE PkgConfig::ZLIB)
botarena_sanitize(replay)
