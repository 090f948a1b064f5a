file(GLOB sources CONFIGURE_DEPENDS core/*/*.c)
add_library(replay-core STATIC ${sources})
target_include_directories(replay-core PUBLIC core/include PRIVATE core)
target_link_libraries(replay-core PUBLIC support-core engine)
botarena_sanitize(replay-core)

file(GLOB sources CONFIGURE_DEPENDS export/*.c format/*.c terminal/*.c)
add_library(replay STATIC ${sources})
target_include_directories(replay PUBLIC include PRIVATE . core)
target_link_libraries(replay PUBLIC replay-core support PRIVATE PkgConfig::GZIP)
botarena_sanitize(replay)

# Bundle the viewer as a classic script, since a page opened from a local file cannot load modules.
find_program(ESBUILD esbuild REQUIRED)
file(GLOB modules CONFIGURE_DEPENDS ../web/viewer/*.js ../web/viewer/*.json)
set(script "${CMAKE_CURRENT_BINARY_DIR}/viewer.js")
add_custom_command(
  OUTPUT "${script}"
  COMMAND "${ESBUILD}" ../web/viewer/main.js --bundle --minify --format=iife --log-level=warning "--outfile=${script}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS ${modules}
  VERBATIM)
botarena_embed(replay VIEWER_FILES "${PROJECT_SOURCE_DIR}/web/viewer"
  data.js.in figures.json name.html page.html viewer.html theme.css viewer.css "${script}")

add_executable(botarena-draw
  draw/animation.c draw/card.c draw/figures.c draw/gif.c draw/main.c draw/paint.c
  draw/scene.c draw/stage.c)
target_include_directories(botarena-draw PRIVATE . core)
target_link_libraries(botarena-draw PRIVATE replay PkgConfig::PANGO GIF::GIF)
botarena_sanitize(botarena-draw)
botarena_helper(botarena-draw)
