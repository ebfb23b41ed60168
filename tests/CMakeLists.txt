file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE game PkgConfig::cmocka PkgConfig::sodium)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

add_executable(gristmill-probe support/probe.c)
target_link_libraries(gristmill-probe PRIVATE cli)

foreach(part disk clock)
  add_library(faulty-${part} MODULE support/faulty_${part}.c)
  set_target_properties(faulty-${part} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR} COMPILE_OPTIONS "" LINK_OPTIONS "")
endforeach()

add_subdirectory(simulation)

add_executable(fill-market bench/fill_market.c)
target_link_libraries(fill-market PRIVATE game PkgConfig::sodium)

add_executable(gristmill-filler bench/filler.c)
target_link_libraries(gristmill-filler PRIVATE cli)
