# Built only on request, and never installed. It runs on the machine that builds it.
add_executable(trainer EXCLUDE_FROM_ALL network.c senses.c train.c)
target_compile_options(trainer PRIVATE -O3 -march=native -ffast-math)
target_link_libraries(trainer PRIVATE engine m)
