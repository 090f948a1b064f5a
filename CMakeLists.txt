cmake_minimum_required(VERSION 3.22)

# The version is kept in the kit's package file, because pip can read it from nowhere else.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS kit/pyproject.toml)
file(STRINGS kit/pyproject.toml version_line REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(botarena VERSION ${version} LANGUAGES C)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "botarena needs Linux: its sandboxes are the Linux kernel's")
endif()

option(BOTARENA_TESTS "Build the unit tests and benchmarks" OFF)
option(BOTARENA_SANITIZE "Build the host's side with ASan and UBSan" OFF)
option(BOTARENA_SANITIZE_THREADS "Build the host's side with ThreadSanitizer" OFF)
option(BOTARENA_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
# A fused multiply-add rounds differently, and a match must be the same on every machine.
add_compile_options(-ffp-contract=off -fstack-protector-strong "-ffile-prefix-map=${PROJECT_SOURCE_DIR}=."
  -Wall -Wextra -Wshadow -Wno-unused-parameter -Wno-missing-field-initializers
  $<$<BOOL:${BOTARENA_WERROR}>:-Werror>)
add_link_options(-Wl,--as-needed)

find_library(CSV_LIBRARY csv REQUIRED)
find_package(GIF REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl>=7.84)
pkg_check_modules(GIT2 REQUIRED IMPORTED_TARGET libgit2>=1.5)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.74)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.74)
pkg_check_modules(PANGO REQUIRED IMPORTED_TARGET pangocairo)
pkg_check_modules(PYTHON REQUIRED IMPORTED_TARGET python3>=3.11)
pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3>=3.38)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(GZIP REQUIRED IMPORTED_TARGET zlib libdeflate)

# The interpreter that these headers belong to, not whichever is first on PATH.
set(BOTARENA_PYTHON "${PYTHON_PREFIX}/bin/python${PYTHON_VERSION}")

# Relative to the prefix, and to the build folder, which has the same layout.
set(BOTARENA_HELPERS libexec/botarena)

function(botarena_helper target)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${BOTARENA_HELPERS}"
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${BOTARENA_HELPERS}")
  install(TARGETS ${target} DESTINATION ${BOTARENA_HELPERS})
endfunction()

function(botarena_sanitize target)
  if(BOTARENA_SANITIZE)
    set(flags -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${flags} -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC ${flags})
  elseif(BOTARENA_SANITIZE_THREADS)
    target_compile_options(${target} PRIVATE -fsanitize=thread)
    target_link_options(${target} PUBLIC -fsanitize=thread)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
      target_sources(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tests/soak/glib_locks.c")
      target_link_libraries(${target} PRIVATE PkgConfig::GLIB)
    endif()
  endif()
endfunction()

include(packaging/cmake/Embed.cmake)
add_subdirectory(engine)
add_subdirectory(support)
add_subdirectory(sandbox)
add_subdirectory(replay)
add_subdirectory(coach)
add_subdirectory(arena)
add_subdirectory(packaging)
add_subdirectory(scripts/trainer)

if(BOTARENA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
