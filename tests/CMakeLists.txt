pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(test-support STATIC support/tree.c support/meaning.c support/extremes.c
            support/bodies.c)
target_include_directories(test-support PUBLIC .)
target_link_libraries(test-support PUBLIC adrfix-core)

function(add_test_program name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE test-support PkgConfig::CMOCKA)
endfunction()

foreach(name base git_files document edit edit_property body_property names record languages api)
    add_test_program(test_${name} unit/test_${name}.c)
    add_test(NAME ${name} COMMAND test_${name})
endforeach()

add_test_program(test_extremes unit/test_extremes.c)
add_test(NAME extremes COMMAND test_extremes $<TARGET_FILE:adrfix>)

add_library(writer-fixtures STATIC writer/fixture.c writer/moves.c)
target_link_libraries(writer-fixtures PUBLIC test-support PkgConfig::CMOCKA)
foreach(name writer moves diff journal_1 memory)
    add_test_program(test_${name} writer/test_${name}.c)
    target_link_libraries(test_${name} PRIVATE writer-fixtures)
    add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/writer)
endforeach()
if(NOT APPLE) # its linker has no --wrap, and its ACLs are of another kind
    add_library(writer-faults OBJECT writer/faults.c)
    target_link_libraries(writer-faults PUBLIC writer-fixtures)
    foreach(call open write close fsync fchmod fsetxattr fremovexattr link rename renameat2 unlink
                 mkdir rmdir flock)
        target_link_options(writer-faults INTERFACE LINKER:--wrap=${call})
    endforeach()
    foreach(name faults move_faults renumber_faults attributes)
        add_test_program(test_${name} writer/test_${name}.c)
        target_link_libraries(test_${name} PRIVATE writer-faults)
        add_test(NAME ${name} COMMAND test_${name})
    endforeach()
    add_test_program(test_threads unit/test_threads.c)
    target_link_options(test_threads PRIVATE
                        LINKER:--wrap=sysconf,--wrap=pthread_create,--wrap=parallel_for)
    add_test(NAME threads COMMAND test_threads)
    target_link_libraries(test_renumber_faults PRIVATE adrfix-front)
    if(IS_DIRECTORY /dev/shm) # they make thousands of trees, several times as fast in memory
        set_tests_properties(faults move_faults renumber_faults body_property extremes
                             PROPERTIES ENVIRONMENT TMPDIR=/dev/shm)
    endif()
endif()

add_test_program(test_golden golden/main.c golden/case.c golden/findings.c golden/sarif.c)
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/golden ${PROJECT_SOURCE_DIR}/golden/*)
list(REMOVE_ITEM folders README.md demo)
foreach(folder ${folders})
    add_test(NAME golden-${folder} COMMAND test_golden $<TARGET_FILE:adrfix> ${PROJECT_SOURCE_DIR}/golden/${folder})
endforeach()

foreach(name document body repair)
    add_executable(fuzz_${name} fuzz/fuzz_${name}.c)
    target_link_libraries(fuzz_${name} PRIVATE test-support)
    if(ADRFIX_FUZZ)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(fuzz_${name} PRIVATE fuzz/replay.c)
    endif()
    file(GLOB inputs CONFIGURE_DEPENDS fuzz/corpus/${name}/*)
    add_test(NAME replay-${name} COMMAND fuzz_${name} ${inputs})
endforeach()

add_library(test-editor STATIC server/editor.c)
target_link_libraries(test-editor PUBLIC test-support)
foreach(name protocol following features obstacles agreement)
    add_test_program(test_server_${name} server/test_${name}.c)
    target_link_libraries(test_server_${name} PRIVATE test-editor)
    add_test(NAME server-${name} COMMAND test_server_${name} $<TARGET_FILE:adrfix>)
    set_tests_properties(server-${name} PROPERTIES TIMEOUT 600) # a lost reply is waited for
endforeach()
if(ADRFIX_SANITIZE) # each step starts a process, which is slow there
    set_tests_properties(server-agreement PROPERTIES ENVIRONMENT SEEDS=8)
endif()

set(scripts ${CMAKE_CURRENT_SOURCE_DIR}/scripts)
file(GLOB plain_scripts CONFIGURE_DEPENDS RELATIVE ${scripts} ${scripts}/*.sh)
list(FILTER plain_scripts EXCLUDE REGEX "^(lib|layers|docs|neovim|install|action|released)\\.sh$")
foreach(script ${plain_scripts})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${name} COMMAND ${scripts}/${script} $<TARGET_FILE:adrfix>)
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
add_test(NAME layers COMMAND ${scripts}/layers.sh ${PROJECT_SOURCE_DIR})
add_test(NAME docs COMMAND ${scripts}/docs.sh ${PROJECT_SOURCE_DIR} $<TARGET_FILE:adrfix>)
add_test(NAME neovim COMMAND ${scripts}/neovim.sh ${PROJECT_SOURCE_DIR} $<TARGET_FILE:adrfix>)
set_tests_properties(neovim PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
if(NOT ADRFIX_SANITIZE AND NOT ADRFIX_SANITIZE_THREADS) # a plain program cannot load a sanitized library
    add_test(NAME install
             COMMAND ${scripts}/install.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${CMAKE_C_COMPILER})
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        add_test(NAME action COMMAND ${scripts}/action.sh ${PROJECT_SOURCE_DIR} $<TARGET_FILE:adrfix>)
    endif()
endif()

add_executable(released released/program.c)
target_link_libraries(released PRIVATE adrfix-library)
add_test(NAME released COMMAND ${scripts}/released.sh $<TARGET_FILE:released>)

# Built here too, so that it is compiled and linted like the rest.
add_executable(example example.c)
target_link_libraries(example PRIVATE adrfix-core)

add_executable(bench bench/bench.c bench/real.c bench/samples.c bench/server.c bench/timing.c)
target_link_libraries(bench PRIVATE test-editor)
