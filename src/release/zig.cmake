# CMake's toolchain for `zig cc`, which brings the C library of every target. program.sh writes the
# scripts in $TOOLS, since CMake wants each tool as one word.
set(CMAKE_SYSTEM_NAME $ENV{TARGET_SYSTEM})
set(CMAKE_C_COMPILER $ENV{TOOLS}/cc)
set(CMAKE_AR $ENV{TOOLS}/ar)
set(CMAKE_RANLIB $ENV{TOOLS}/ranlib)
set(CMAKE_RC_COMPILER $ENV{TOOLS}/rc)
set(CMAKE_INSTALL_NAME_TOOL $ENV{TOOLS}/unused)
set(CMAKE_EXE_LINKER_FLAGS_INIT -s)
