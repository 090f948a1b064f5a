set(python_files "${CMAKE_CURRENT_BINARY_DIR}/python_files.h")
add_custom_command(
  OUTPUT "${python_files}"
  COMMAND "${BOTARENA_PYTHON}" -I "${CMAKE_CURRENT_SOURCE_DIR}/python_files.py" "${python_files}"
          ${SECCOMP_LINK_LIBRARIES}
  DEPENDS python_files.py
  VERBATIM)
add_custom_target(python-files DEPENDS "${python_files}")

file(GLOB sources CONFIGURE_DEPENDS core/*.c host/*.c)
add_library(sandbox STATIC ${sources} wire/launch.c)
target_include_directories(sandbox PUBLIC include PRIVATE .)
target_link_libraries(sandbox PUBLIC engine support)
target_compile_definitions(sandbox PUBLIC SANDBOX_PYTHON="${PYTHON_VERSION}")
botarena_sanitize(sandbox)

# Never sanitized: a worker's address space is capped far below what ASan reserves.
file(GLOB sources CONFIGURE_DEPENDS worker/*.c ../engine/*.c ../kit/native/*.c)
list(FILTER sources EXCLUDE REGEX "/worker/start\\.c$")
add_library(worker-library MODULE ${sources} wire/launch.c ../support/embedded.c)
set_target_properties(worker-library PROPERTIES PREFIX "" OUTPUT_NAME botarena-worker C_VISIBILITY_PRESET hidden)
# Link-time optimisation inlines the engine's small functions, which keeps the kit's Game.step fast.
set_target_properties(worker-library PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELWITHDEBINFO ON)
target_compile_options(worker-library PRIVATE -fno-math-errno)
target_include_directories(worker-library
  PRIVATE . include ../engine/include ../kit "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(worker-library PRIVATE PkgConfig::PYTHON PkgConfig::SECCOMP m)
add_dependencies(worker-library python-files)
file(GLOB runtime CONFIGURE_DEPENDS worker/python/*.py ../kit/botarena/*.py)
botarena_embed(worker-library RUNTIME_BYTECODE "${CMAKE_CURRENT_SOURCE_DIR}" ${runtime})
botarena_helper(worker-library)

add_executable(botarena-worker worker/start.c)
target_include_directories(botarena-worker PRIVATE . ../engine/include "${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(botarena-worker worker-library)
botarena_helper(botarena-worker)

add_executable(botarena-oci oci/bundle.c oci/main.c oci/runtime.c oci/state_folder.c
  outer/keeper.c outer/private_folder.c wire/launch.c)
target_include_directories(botarena-oci PRIVATE . ../engine/include "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(botarena-oci PRIVATE support PkgConfig::JANSSON)
add_dependencies(botarena-oci python-files)
botarena_embed(botarena-oci CONTAINER_FILES "${CMAKE_CURRENT_SOURCE_DIR}/oci" config.json)
botarena_sanitize(botarena-oci)
botarena_helper(botarena-oci)

# Never sanitized: botarena-microvm runs in a jail without /proc, and botarena-guest can use only
# the files inside the virtual machine.
add_executable(botarena-microvm
  microvm/archive.c microvm/cache.c microvm/kernel.c microvm/main.c microvm/qemu.c microvm/tunnel.c
  outer/keeper.c outer/private_folder.c wire/launch.c worker/jail.c worker/problem.c ../support/error.c
  ../support/files.c ../support/helper.c ../support/stop.c ../support/text.c ../support/core/text.c)
target_include_directories(botarena-microvm
  PRIVATE . ../support/core/include ../engine/include ../support/include "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(botarena-microvm PRIVATE HELPERS="${BOTARENA_HELPERS}")
target_link_libraries(botarena-microvm PRIVATE PkgConfig::GLIB PkgConfig::JANSSON)
add_dependencies(botarena-microvm python-files)
botarena_helper(botarena-microvm)

add_executable(botarena-guest microvm/guest.c microvm/tunnel.c wire/launch.c)
target_include_directories(botarena-guest PRIVATE . ../engine/include)
botarena_helper(botarena-guest)
