# botarena_embed(TARGET SYMBOL BASE FILE...) builds the files into TARGET as the table
# `const EmbeddedFile SYMBOL[]`, each named by its path under BASE, or else by its file name.
function(botarena_embed target symbol base)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.py")
  set(paths "")
  foreach(file IN LISTS ARGN)
    get_filename_component(path "${file}" ABSOLUTE BASE_DIR "${base}")
    list(APPEND paths "${path}")
  endforeach()
  add_custom_command(
    OUTPUT "${source}"
    COMMAND "${BOTARENA_PYTHON}" -I "${script}" "${source}" ${symbol} "${base}" ${paths}
    DEPENDS "${script}" ${paths}
    VERBATIM)
  target_sources(${target} PRIVATE "${source}")
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/support/include")
endfunction()
