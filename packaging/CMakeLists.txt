# The profile names programs by their paths, so the build folder and each prefix get their own.
set(profile_template "${CMAKE_CURRENT_SOURCE_DIR}/apparmor/botarena.in")
set(HELPERS "${PROJECT_BINARY_DIR}/${BOTARENA_HELPERS}")
configure_file("${profile_template}" "${PROJECT_BINARY_DIR}/share/botarena/apparmor/botarena" @ONLY)
install(CODE "
  get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}\" ABSOLUTE)
  set(HELPERS \"\${prefix}/${BOTARENA_HELPERS}\")
  configure_file(\"${profile_template}\" \"\$ENV{DESTDIR}\${prefix}/share/botarena/apparmor/botarena\"
    @ONLY NO_SOURCE_PERMISSIONS)")

set(man_page "${CMAKE_CURRENT_BINARY_DIR}/botarena.1")
set(completion "${CMAKE_CURRENT_BINARY_DIR}/botarena")
add_custom_command(
  OUTPUT "${man_page}" "${completion}"
  COMMAND "${BOTARENA_PYTHON}" -I manual.py $<TARGET_FILE:botarena> "${CMAKE_CURRENT_BINARY_DIR}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS botarena manual.py botarena.1.in completion.bash
  VERBATIM)
add_custom_target(manual ALL DEPENDS "${man_page}" "${completion}")
install(FILES "${man_page}" DESTINATION share/man/man1)
install(FILES "${completion}" DESTINATION share/bash-completion/completions)
install(FILES ../README.md ../CHANGELOG.md DESTINATION share/doc/botarena)
install(FILES /usr/share/doc/libstb-dev/copyright DESTINATION share/doc/botarena RENAME stb.txt OPTIONAL)
install(DIRECTORY ../docs ../schema ../bots-examples DESTINATION share/doc/botarena)

# An archive, since pip writes in a folder that it installs from.
set(kit "${PROJECT_BINARY_DIR}/share/botarena/kit.tar.gz")
file(GLOB kit_files CONFIGURE_DEPENDS ../kit/pyproject.toml ../kit/setup.py ../kit/botarena/*.py ../kit/botarena/*.pyi
  ../kit/botarena/py.typed ../kit/native/*.[ch] ../kit/engine/*.c ../kit/engine/include/engine/*.h)
add_custom_command(
  OUTPUT "${kit}"
  COMMAND "${CMAKE_COMMAND}" -E tar czf "${kit}" ${kit_files}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  DEPENDS ${kit_files}
  VERBATIM)
add_custom_target(kit ALL DEPENDS "${kit}")
install(FILES "${kit}" DESTINATION share/botarena)

# scripts/build-browser fills that folder, for every build of this source.
set(browser "${PROJECT_SOURCE_DIR}/build/browser")
file(CREATE_LINK "${browser}" "${PROJECT_BINARY_DIR}/share/botarena/browser" SYMBOLIC)
install(DIRECTORY "${browser}" DESTINATION share/botarena OPTIONAL)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_COMMANDS "'${PROJECT_SOURCE_DIR}/scripts/build-browser'")
set(CPACK_PACKAGE_CONTACT "botarena maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "arena in which sandboxed Python bots fight one on one")
set(CPACK_PACKAGE_DESCRIPTION "Plays, records, rates and shows matches between unreviewed bots.")
set(CPACK_STRIP_FILES ON)
# With DESTDIR, the profile above gets the final path and not the staging one.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "python${PYTHON_VERSION}-minimal, libpython${PYTHON_VERSION}-stdlib, fonts-dejavu-core, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "runsc, runc, qemu-system-x86, slurm-client")
include(CPack)
