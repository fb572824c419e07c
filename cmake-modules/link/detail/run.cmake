# Stands in front of the link command of every managed binary:
#
#   cmake -DSETTINGS=<file> -P run.cmake -- [launcher...] <compiler> <argument>...
#
# It reads the device code that the command would link, plans the device programs, and then runs
# the device link and the host link. docs/linking.md has the model.
include("${CMAKE_CURRENT_LIST_DIR}/engine.cmake")

_cuweld_read_command_line()
if(NOT output)
  _cuweld_run_command(${launcher} ${driver} ${words})
  return()
endif()
if(EXISTS "${store}/project-${setting.CONFIG}.cmake")
  include("${store}/project-${setting.CONFIG}.cmake")
endif()
_cuweld_enter_work_folder()

_cuweld_group_libraries()
if(words MATCHES "whole-archive")
  _cuweld_drop_repeated_whole_archives()
endif()
_cuweld_find_inputs()
if(setting.HOSTS)
  _cuweld_leave_out_hosts()
endif()
_cuweld_read_libraries()
_cuweld_select_modules()

_cuweld_plan_programs()
_cuweld_check_copies()
_cuweld_plan_runtime()
_cuweld_link_programs()
_cuweld_link_host()
_cuweld_write_plan()
