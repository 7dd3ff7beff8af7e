# Builds the five libraries for one target, from their unpacked sources in SOURCES, and installs
# them with what pkg-config needs. Their own builds would probe the compiler for minutes.
cmake_minimum_required(VERSION 3.21)
project(adrfix-libraries LANGUAGES C)

add_compile_options(-w -ffunction-sections -fdata-sections)
add_compile_definitions(_GNU_SOURCE)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

# library(NAME VERSION HEADERS FILE... SOURCES FILE... [FLAGS FLAG...]); its users need the flags too.
function(library name version)
    cmake_parse_arguments(its "" "" "HEADERS;SOURCES;FLAGS" ${ARGN})
    add_library(${name}-static STATIC ${its_SOURCES})
    target_compile_options(${name}-static PRIVATE ${its_FLAGS})
    target_include_directories(${name}-static PRIVATE ${generated})
    file(WRITE ${generated}/${name}.pc
         "Name: ${name}\nDescription: ${name}\nVersion: ${version}\n"
         "Cflags: -I${CMAKE_INSTALL_PREFIX}/include ${its_FLAGS}\n"
         "Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l${name}-static\n")
    install(TARGETS ${name}-static DESTINATION lib)
    install(FILES ${its_HEADERS} DESTINATION include)
    install(FILES ${generated}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

library(md4c 0.4.8 HEADERS ${SOURCES}/md4c/src/md4c.h SOURCES ${SOURCES}/md4c/src/md4c.c)

library(libutf8proc 2.8.0 HEADERS ${SOURCES}/utf8proc/utf8proc.h
        SOURCES ${SOURCES}/utf8proc/utf8proc.c FLAGS -DUTF8PROC_STATIC)

set(jansson ${SOURCES}/jansson/src)
set(json_inline inline)
foreach(feature long_long localeconv atomic_builtins sync_builtins)
    set(json_have_${feature} 1)
endforeach()
configure_file(${jansson}/jansson_config.h.in ${generated}/jansson_config.h @ONLY)
file(CONFIGURE OUTPUT ${generated}/jansson_private_config.h CONTENT "")
file(GLOB sources ${jansson}/*.c)
library(jansson 2.14 HEADERS ${jansson}/jansson.h ${generated}/jansson_config.h SOURCES ${sources})
target_compile_definitions(jansson-static PRIVATE HAVE_STDINT_H HAVE_UNISTD_H HAVE_ATOMIC_BUILTINS)

set(pcre2 ${SOURCES}/pcre2/src)
configure_file(${pcre2}/config.h.generic ${generated}/config.h COPYONLY)
configure_file(${pcre2}/pcre2.h.generic ${generated}/pcre2.h COPYONLY)
configure_file(${pcre2}/pcre2_chartables.c.dist ${generated}/pcre2_chartables.c COPYONLY)
file(GLOB sources ${pcre2}/pcre2_*.c)
list(FILTER sources EXCLUDE REGEX "_(dftables|fuzzsupport|jit_(match|misc|test)|printint|ucptables)\\.c$")
library(libpcre2-8 10.42 HEADERS ${generated}/pcre2.h
        SOURCES ${sources} ${generated}/pcre2_chartables.c FLAGS -DPCRE2_STATIC)
target_include_directories(libpcre2-8-static PRIVATE ${pcre2})
target_compile_definitions(libpcre2-8-static PRIVATE
                           HAVE_CONFIG_H HAVE_MEMMOVE PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_UNICODE)
if(NOT APPLE) # a signed program may make machine code there only with an entitlement
    target_compile_definitions(libpcre2-8-static PRIVATE SUPPORT_JIT)
endif()

set(fyaml ${SOURCES}/libfyaml)
file(GLOB sources ${fyaml}/src/lib/*.c ${fyaml}/src/xxhash/*.c)
library(libfyaml 0.7.12 HEADERS ${fyaml}/include/libfyaml.h SOURCES ${sources})
target_include_directories(libfyaml-static PRIVATE ${fyaml}/include ${fyaml}/src/xxhash)
target_compile_definitions(libfyaml-static PRIVATE VERSION="0.7.12")
if(WIN32)
    foreach(header alloca.h termios.h sys/ioctl.h sys/mman.h sys/select.h)
        file(CONFIGURE OUTPUT ${generated}/posix/${header} CONTENT "")
    endforeach()
    install(FILES ${generated}/posix/alloca.h DESTINATION include)
    target_include_directories(libfyaml-static PRIVATE ${generated}/posix)
    target_compile_options(libfyaml-static PRIVATE
                           -include ${CMAKE_CURRENT_SOURCE_DIR}/fyaml_on_windows.h)
endif()
