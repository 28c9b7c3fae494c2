# find_package(Wavesmith) gives the target Wavesmith::Wavesmith and the function wavesmith_add_levels.

if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "Wavesmith needs CMake 3.21 or later")
endif()

if(NOT TARGET Wavesmith::Wavesmith)
  get_filename_component(_wavesmith_lib "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
  get_filename_component(_wavesmith_include "${_wavesmith_lib}/../include" ABSOLUTE)
  add_library(Wavesmith::Wavesmith SHARED IMPORTED)
  set_target_properties(Wavesmith::Wavesmith PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_wavesmith_include}")
  if(WIN32)
    file(GLOB _wavesmith_import "${_wavesmith_lib}/*wavesmith_c.dll.*")
    list(GET _wavesmith_import 0 _wavesmith_import)
    set_target_properties(Wavesmith::Wavesmith PROPERTIES
      IMPORTED_LOCATION "${_wavesmith_lib}/wavesmith_c.dll"
      IMPORTED_IMPLIB "${_wavesmith_import}")
  else()
    set_target_properties(Wavesmith::Wavesmith PROPERTIES
      IMPORTED_LOCATION "${_wavesmith_lib}/libwavesmith_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
  endif()
endif()

# wavesmith_add_levels(TARGET FILE.wave...)
#
# Compiles each file to a .wavec at the same relative path in the build folder, before the target is built and whenever
# the file, an import or a mesh changes. WAVE_EXECUTABLE may name the `wave` command.
function(wavesmith_add_levels target)
  find_program(WAVE_EXECUTABLE wave REQUIRED)
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file NORMALIZE OUTPUT_VARIABLE source)
    cmake_path(IS_PREFIX CMAKE_CURRENT_SOURCE_DIR "${source}" is_inside)
    if(is_inside)
      cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
    else()
      cmake_path(GET source FILENAME name)
    endif()
    cmake_path(REPLACE_EXTENSION name LAST_ONLY .wavec)
    set(asset "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    add_custom_command(
      OUTPUT "${asset}"
      COMMAND "${WAVE_EXECUTABLE}" build "${source}" -o "${asset}" --depfile "${asset}.d"
      DEPENDS "${source}"
      DEPFILE "${asset}.d"
      VERBATIM)
    target_sources(${target} PRIVATE "${asset}")
  endforeach()
endfunction()
