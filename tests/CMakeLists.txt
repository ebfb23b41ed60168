file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE cli PkgConfig::cmocka PkgConfig::sodium)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

target_link_libraries(maps_test PRIVATE PkgConfig::zlib PkgConfig::zstd)

add_executable(gristmill-probe support/probe.c)
target_link_libraries(gristmill-probe PRIVATE cli)

foreach(part disk clock)
  add_library(faulty-${part} MODULE support/faulty_${part}.c)
  set_target_properties(faulty-${part} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR} COMPILE_OPTIONS "" LINK_OPTIONS "")
endforeach()

add_subdirectory(simulation)

add_executable(fill-market bench/fill_market.c)
target_link_libraries(fill-market PRIVATE game PkgConfig::sodium)

add_executable(fill-store bench/fill_store.c)
target_link_libraries(fill-store PRIVATE store PkgConfig::sodium)

function(add_server_with name source)
  string(TOUPPER ${name}_SYSTEM system)
  add_executable(gristmill-${name} support/one_more.c ${source})
  target_compile_definitions(gristmill-${name} PRIVATE ONE_MORE=${system})
  target_link_libraries(gristmill-${name} PRIVATE cli)
endfunction()

add_server_with(filler bench/filler.c)
add_server_with(saboteur support/saboteur.c)
add_server_with(well ../docs/well.c)

# libFuzzer supplies `main`, so other builds only compile these.
add_library(fuzz-targets OBJECT fuzz/fuzz.c fuzz/imports.c fuzz/maps.c fuzz/segments.c fuzz/targets.c)
target_link_libraries(fuzz-targets PUBLIC cli)
if(GRISTMILL_FUZZ)
  add_executable(gristmill-fuzz)
  target_link_libraries(gristmill-fuzz PRIVATE fuzz-targets)
  target_link_options(gristmill-fuzz PRIVATE -fsanitize=fuzzer)
endif()
