# The profile names the worker by its path, so the build folder and each prefix get their own.
set(profile_template "${CMAKE_CURRENT_SOURCE_DIR}/apparmor/botarena.in")
set(WORKER "${PROJECT_BINARY_DIR}/${BOTARENA_HELPERS}/botarena-worker")
configure_file("${profile_template}" "${PROJECT_BINARY_DIR}/share/botarena/apparmor/botarena" @ONLY)
install(CODE "
  set(WORKER \"\${CMAKE_INSTALL_PREFIX}/${BOTARENA_HELPERS}/botarena-worker\")
  configure_file(\"${profile_template}\"
    \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/share/botarena/apparmor/botarena\" @ONLY)")
