#[=[
cuweld_install_package(<name> TARGETS <target>... [VERSION <version>] [COMPATIBILITY <mode>]
                       [NAMESPACE <prefix>] [DEPENDENCIES <package>...] [HEADERS <folder>...])

Installs the targets with their header sets, and the files that find_package(<name>) reads. The
installed tree can be moved.

  VERSION        default: PROJECT_VERSION, if there is one
  COMPATIBILITY  as for write_basic_package_version_file; default: SameMajorVersion
  NAMESPACE      default: <name>::
  DEPENDENCIES   find_dependency arguments, one quoted string for each package: "fmt 10"
  HEADERS        folders whose content goes to the include folder
#]=]
function(cuweld_install_package name)
  cmake_parse_arguments(
    PARSE_ARGV
    1
    arg
    ""
    "VERSION;COMPATIBILITY;NAMESPACE"
    "TARGETS;DEPENDENCIES;HEADERS"
  )
  set(call "cuweld_install_package(${name})")
  _cuweld_check_arguments("${call}" REQUIRED TARGETS)
  if(NOT DEFINED arg_NAMESPACE)
    set(arg_NAMESPACE "${name}::")
  endif()
  if(NOT DEFINED arg_VERSION)
    set(arg_VERSION "${PROJECT_VERSION}")
  endif()
  if(NOT DEFINED arg_COMPATIBILITY)
    set(arg_COMPATIBILITY SameMajorVersion)
  endif()
  include(GNUInstallDirs)
  include(CMakePackageConfigHelpers)
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/config.cmake")

  foreach(target IN LISTS arg_TARGETS)
    if(NOT TARGET "${target}")
      message(FATAL_ERROR "${call}: TARGETS: expected a target, got ${target}.")
    endif()
    _cuweld_install_target("${target}" "${name}Targets")
  endforeach()
  foreach(folder IN LISTS arg_HEADERS)
    install(DIRECTORY "${folder}/" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  endforeach()

  set(destination "${CMAKE_INSTALL_LIBDIR}/cmake/${name}")
  install(EXPORT "${name}Targets" NAMESPACE "${arg_NAMESPACE}" DESTINATION "${destination}")
  set(base "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/cuweld/package/${name}")
  _cuweld_write_config("${base}Config.cmake" "${name}" "${arg_NAMESPACE}" "${arg_TARGETS}" "${arg_DEPENDENCIES}")
  install(FILES "${base}Config.cmake" DESTINATION "${destination}")
  if(NOT arg_VERSION STREQUAL "")
    write_basic_package_version_file(
      "${base}ConfigVersion.cmake"
      VERSION "${arg_VERSION}"
      COMPATIBILITY "${arg_COMPATIBILITY}"
    )
    install(FILES "${base}ConfigVersion.cmake" DESTINATION "${destination}")
  endif()
endfunction()

function(_cuweld_install_target target export)
  get_property(header_sets TARGET "${target}" PROPERTY INTERFACE_HEADER_SETS)
  list(TRANSFORM header_sets PREPEND "FILE_SET;")
  set(includes "")
  if(DEFINED arg_HEADERS)
    set(includes INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  endif()
  install(
    TARGETS "${target}"
    EXPORT "${export}"
    LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}"
    OBJECTS DESTINATION "${CMAKE_INSTALL_LIBDIR}"
    ${header_sets}
    ${includes}
  )
  # Installed binaries find the package's libraries wherever the tree is moved.
  get_property(type TARGET "${target}" PROPERTY TYPE)
  set(origin "$ORIGIN")
  if(APPLE)
    set(origin "@loader_path")
  endif()
  if(type MATCHES "SHARED|MODULE")
    set_property(TARGET "${target}" APPEND PROPERTY INSTALL_RPATH "${origin}")
  elseif(type STREQUAL "EXECUTABLE")
    file(RELATIVE_PATH libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_property(TARGET "${target}" APPEND PROPERTY INSTALL_RPATH "${origin}/${libraries}")
  endif()
endfunction()
