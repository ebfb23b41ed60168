# What `cmake --install` copies, and what the Debian package adds to that.
add_custom_command(
  OUTPUT gristmill.1.gz
  COMMAND gristmill reference --format man > gristmill.1
  COMMAND gzip -9nf gristmill.1
  DEPENDS gristmill)
if(NOT GRISTMILL_SANITIZE)
  add_custom_target(manual ALL DEPENDS gristmill.1.gz)
  install(FILES ${CMAKE_BINARY_DIR}/gristmill.1.gz DESTINATION share/man/man1)
endif()

install(TARGETS gristmill DESTINATION bin)
install(DIRECTORY config examples scripts sdk DESTINATION share/gristmill)
install(DIRECTORY client/dist DESTINATION share/gristmill/client)
install(DIRECTORY docs/ DESTINATION share/doc/gristmill)
install(FILES LICENSE DESTINATION share/doc/gristmill RENAME copyright)
install(FILES CHANGELOG.md vendor/NOTICES.md packaging/Caddyfile DESTINATION share/doc/gristmill)

set(packaged COMPONENT service EXCLUDE_FROM_ALL)
install(PROGRAMS packaging/gristmillctl DESTINATION sbin ${packaged})
install(FILES packaging/gristmill.service DESTINATION /lib/systemd/system ${packaged})
install(FILES packaging/environment DESTINATION /etc/gristmill PERMISSIONS OWNER_READ OWNER_WRITE ${packaged})

set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Gristmill authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "multiplayer game server with hot-reloadable Lua")
set(CPACK_PACKAGE_DESCRIPTION "It comes with a browser game of colonies, golems and enchanting.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "adduser, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git") # for `mod install` from a repository
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "caddy, lua-busted, lua5.4")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/debian/*)
include(CPack)
