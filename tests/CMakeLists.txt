pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(testing OBJECT testing.c)
target_link_libraries(testing PUBLIC PkgConfig::CMOCKA)

# botarena_test(FOLDER NAME LIBRARY [SOURCE...]) runs FOLDER/test_NAME.c, which may use FOLDER's private headers.
function(botarena_test folder name library)
  set(target test-${folder}-${name})
  add_executable(${target} ${folder}/test_${name}.c ${ARGN})
  target_include_directories(${target} PRIVATE . ../${folder} ../${folder}/core)
  target_link_libraries(${target} PRIVATE ${library} testing)
  botarena_sanitize(${target})
  add_test(NAME ${target} COMMAND ${target})
endfunction()

botarena_test(engine tick engine)
botarena_test(engine match engine)
botarena_test(engine properties engine)
botarena_test(support spreadsheet support)
botarena_test(support text support)
botarena_test(sandbox clock sandbox)
botarena_test(sandbox decoder sandbox)
botarena_test(sandbox keeper sandbox ../sandbox/outer/keeper.c)
botarena_test(sandbox tunnel sandbox ../sandbox/microvm/tunnel.c)
botarena_test(replay commentary replay)
botarena_test(replay film replay)
botarena_test(replay format replay)
botarena_test(coach scale coach)
botarena_test(coach try coach)
botarena_test(arena sequential authoring)
botarena_test(arena summary authoring)
botarena_test(arena queue server)
botarena_test(arena repo_url fetch)
botarena_test(arena answer authoring)
botarena_test(arena identity model)
botarena_test(arena intervals contest)
botarena_test(arena knockout events)
botarena_test(arena ledger "ledger;bots")
botarena_test(arena models contest)
botarena_test(arena patterns bots)
botarena_test(arena ratings contest)
botarena_test(arena rematch play)
botarena_test(arena rivals contest)
botarena_test(arena schedule contest)
botarena_test(arena sign_ups events)
botarena_test(arena standings contest)

# Python loads it, so it cannot be sanitized.
file(GLOB engine_sources CONFIGURE_DEPENDS ../engine/*.c)
add_library(engine-probe MODULE engine/probe.c ${engine_sources})
target_include_directories(engine-probe PRIVATE ../engine/include)
target_link_libraries(engine-probe PRIVATE m)

# botarena_fuzzer(NAME FOLDER RUNS [ARGUMENT...]) runs fuzz/NAME.c briefly, from a fixed seed.
function(botarena_fuzzer name folder runs)
  add_executable(fuzz-${name} fuzz/${name}.c)
  target_include_directories(fuzz-${name} PRIVATE "${PROJECT_SOURCE_DIR}/${folder}")
  target_link_libraries(fuzz-${name} PRIVATE ${folder})
  target_compile_options(${folder} PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  botarena_sanitize(fuzz-${name})
  add_test(NAME fuzz-${name} COMMAND fuzz-${name} -seed=1 -runs=${runs} ${ARGN})
endfunction()

if(BOTARENA_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
  botarena_fuzzer(frames sandbox 500000 -max_len=256 -len_control=0)
  botarena_fuzzer(git_protocol git_protocol 60000 -max_len=600
    "-dict=${CMAKE_CURRENT_SOURCE_DIR}/fuzz/git_protocol.dict")
  # New inputs go to the first folder, and the fixtures are only read.
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/corpus")
  botarena_fuzzer(replay replay 30000 corpus "${CMAKE_CURRENT_SOURCE_DIR}/fixtures/replays")
endif()

# scripts/build-browser builds its own copy. This one is for the compiler's warnings and the linter.
file(GLOB entries CONFIGURE_DEPENDS ../web/browser/core/*.c)
add_library(core-entries OBJECT ${entries})
target_include_directories(core-entries PRIVATE ../sandbox)
target_link_libraries(core-entries PRIVATE coach)

# Only a build with ThreadSanitizer links it. This copy is for the compiler's warnings and the linter.
add_library(glib-locks OBJECT soak/glib_locks.c)
target_link_libraries(glib-locks PRIVATE PkgConfig::GLIB)

# scripts/bench builds its own copy. This one keeps the file under the compiler's and linter's eyes.
add_executable(references bench/references.c)
target_include_directories(references PRIVATE ../engine/include ../sandbox)

# The kit's accelerator, as a module that the tests load. Undefined behaviour traps, which needs no runtime.
file(GLOB native_sources CONFIGURE_DEPENDS ../kit/native/*.c)
add_library(kit-native MODULE ${native_sources} ${engine_sources})
set_target_properties(kit-native PROPERTIES PREFIX "" OUTPUT_NAME _native)
target_include_directories(kit-native PRIVATE ../engine/include)
target_compile_options(kit-native PRIVATE -fsanitize=undefined,float-cast-overflow -fsanitize-undefined-trap-on-error)
target_link_libraries(kit-native PRIVATE PkgConfig::PYTHON m)
