pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# botarena_test(FOLDER NAME LIBRARY) runs FOLDER/test_NAME.c, which may use FOLDER's private headers.
function(botarena_test folder name library)
  set(target test-${folder}-${name})
  add_executable(${target} ${folder}/test_${name}.c)
  target_include_directories(${target} PRIVATE . "${PROJECT_SOURCE_DIR}/${folder}")
  target_link_libraries(${target} PRIVATE ${library} PkgConfig::CMOCKA)
  botarena_sanitize(${target})
  add_test(NAME ${target} COMMAND ${target})
endfunction()

botarena_test(engine tick engine)
botarena_test(engine match engine)
botarena_test(engine properties engine)
botarena_test(support text support)
botarena_test(sandbox clock sandbox)
botarena_test(sandbox decoder sandbox)
botarena_test(replay format replay)
