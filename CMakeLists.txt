cmake_minimum_required(VERSION 3.16)
project(adrfix VERSION 2.0.0 DESCRIPTION "Repairs and migrates Architecture Decision Records"
        LANGUAGES C)

option(BUILD_TESTING "Build the tests, which need cmocka" ON)
option(ADRFIX_WERROR "Treat warnings as errors" OFF)
option(ADRFIX_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ADRFIX_SANITIZE_THREADS "Build with ThreadSanitizer, which excludes the other two" OFF)
option(ADRFIX_FUZZ "Link the fuzz targets with libFuzzer, which needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON) # libfyaml 0.9's header needs gnu11
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # for libraries outside the system's folders

include(GNUInstallDirs)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(READERS REQUIRED IMPORTED_TARGET libfyaml libpcre2-8 md4c libutf8proc)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.11)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wno-missing-field-initializers)
add_compile_definitions(_GNU_SOURCE)
if(ADRFIX_WERROR)
    add_compile_options(-Werror)
endif()
if(ADRFIX_SANITIZE)
    add_compile_definitions(ADRFIX_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g)
    add_link_options(-fsanitize=address,undefined)
endif()
if(ADRFIX_SANITIZE_THREADS)
    add_compile_options(-fsanitize=thread -g)
    add_link_options(-fsanitize=thread)
endif()
if(ADRFIX_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
    add_link_options(-fsanitize=fuzzer-no-link)
endif()

# Each folder includes only those before it; tests/scripts/layers.sh checks that.
set(core_sources "")
foreach(folder base os yaml markdown patch words config git repo tools status forms record discovery domain
               snapshot mention style index review edit migration rules engine)
    file(GLOB sources CONFIGURE_DEPENDS src/${folder}/*.c)
    list(APPEND core_sources ${sources})
endforeach()
if(WIN32)
    file(GLOB system_sources CONFIGURE_DEPENDS src/os/windows/*.c)
    set_source_files_properties(src/base/str.c PROPERTIES COMPILE_OPTIONS "-include;os/windows/memmem.h")
else()
    file(GLOB system_sources CONFIGURE_DEPENDS src/os/posix/*.c)
endif()
add_library(adrfix-core STATIC ${core_sources} ${system_sources})
target_include_directories(adrfix-core PUBLIC include src)
target_link_libraries(adrfix-core PUBLIC PkgConfig::READERS PkgConfig::JANSSON Threads::Threads)
set_source_files_properties(src/engine/api.c PROPERTIES
                            COMPILE_DEFINITIONS ADRFIX_VERSION="${PROJECT_VERSION}")

# The installed library exports the public header and nothing else. Its SOVERSION is the ABI's,
# which only grows.
add_library(adrfix-library SHARED src/engine/api.c)
target_link_libraries(adrfix-library PRIVATE adrfix-core)
set_target_properties(adrfix-library PROPERTIES OUTPUT_NAME adrfix SOVERSION 1
                      VERSION 1.${PROJECT_VERSION})

file(GLOB front_sources CONFIGURE_DEPENDS src/commands/*.c src/report/*.c src/server/*.c src/cli/*.c)
list(FILTER front_sources EXCLUDE REGEX "/(main|generate)\\.c$")
add_library(adrfix-front STATIC ${front_sources})
target_link_libraries(adrfix-front PUBLIC adrfix-core)

add_executable(adrfix src/cli/main.c)
target_link_libraries(adrfix PRIVATE adrfix-front)

add_executable(adrfix-generate src/cli/generate.c)
target_link_libraries(adrfix-generate PRIVATE adrfix-front)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(man_template ${CMAKE_CURRENT_SOURCE_DIR}/docs/adrfix.1.in)
set(settings_manual ${CMAKE_CURRENT_SOURCE_DIR}/docs/settings.md)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
    OUTPUT ${generated}/adrfix.1 ${generated}/adrfix ${generated}/_adrfix ${generated}/adrfix.fish
           ${generated}/adrfix.schema.json
    COMMAND adrfix-generate man ${man_template} > adrfix.1
    COMMAND adrfix-generate bash > adrfix
    COMMAND adrfix-generate zsh > _adrfix
    COMMAND adrfix-generate fish > adrfix.fish
    COMMAND adrfix-generate schema ${settings_manual} > adrfix.schema.json
    DEPENDS adrfix-generate ${man_template} ${settings_manual}
    WORKING_DIRECTORY ${generated} VERBATIM)
add_custom_target(manual ALL DEPENDS ${generated}/adrfix.1)

file(RELATIVE_PATH ADRFIX_PC_TO_PREFIX ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(src/adrfix.pc.in ${generated}/adrfix.pc @ONLY)

install(TARGETS adrfix adrfix-library)
install(DIRECTORY include/adrfix TYPE INCLUDE)
install(FILES ${generated}/adrfix.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${generated}/adrfix.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/adrfix)
install(FILES ${generated}/adrfix.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY docs/skills DESTINATION ${CMAKE_INSTALL_DATADIR}/adrfix)
install(FILES ${generated}/adrfix DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Under /usr, Debian's zsh looks only in the second of these.
foreach(folder site-functions vendor-completions)
    install(FILES ${generated}/_adrfix DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
endforeach()
install(FILES ${generated}/adrfix.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The adrfix maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "adrfix mends supersessions, statuses, dates, links, numbers and the index, and
moves legacy metadata into YAML frontmatter, changing the fewest bytes.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
include(CPack)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
