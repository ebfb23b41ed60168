cmake_minimum_required(VERSION 3.25)
project(gristmill VERSION 0.1.0 LANGUAGES C)

option(GRISTMILL_LUAJIT "Run scripts on LuaJIT's interpreter in place of Lua 5.4" OFF)
option(GRISTMILL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(GRISTMILL_FUZZ "Build for libFuzzer. It needs clang, GRISTMILL_SANITIZE and GRISTMILL_TESTS" OFF)
option(GRISTMILL_TESTS "Build the tests" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

add_compile_definitions(_GNU_SOURCE)
# Declarations are tables of designated initialisers, and callbacks share signatures, hence the two exceptions.
add_compile_options(
  -Wall -Wextra -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla
  -Wno-missing-field-initializers -Wno-unused-parameter -fstack-protector-strong -fno-plt)
# A newer compiler may have a new warning, which must not stop someone who only wants to play.
if(GRISTMILL_TESTS)
  add_compile_options(-Werror)
endif()
if(GRISTMILL_SANITIZE)
  add_compile_definitions(GRISTMILL_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=address,undefined)
endif()

if(GRISTMILL_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link -O1)
endif()
add_link_options(-Wl,-z,relro,-z,now)

include(vendor/libraries.cmake)
add_subdirectory(core)

include(packaging/install.cmake)

if(GRISTMILL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
