add_library(engine STATIC action.c mark.c match.c note.c rules.c start.c tick.c vector.c)
target_include_directories(engine PUBLIC include)
target_link_libraries(engine PUBLIC m)
botarena_sanitize(engine)
