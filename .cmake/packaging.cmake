# What `cmake --install` installs besides the executable, and the packages that CPack makes of it.
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC OPTIONAL)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The shaderd project")
string(TOLOWER "shaderd-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Checks shaders as they are typed, shows their SPIR-V, and compiles them.")
include(CPack)
