# Builds the game in WORK, with bt_fluid got in one WAY from SOURCE or its BUILD. With REFUSAL, the
# build must fail with those words. With COMPILE_ONLY, the library is not built again, and with
# CONFIGURE_ONLY nothing is built.
cmake_minimum_required(VERSION 3.21)

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${WORK}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE "${WORK}")
file(MAKE_DIRECTORY "${WORK}")

if(WAY STREQUAL "package")
  set(from "${WORK}/moved here")
  run("${CMAKE_COMMAND}" --install "${BUILD}" --config "${CONFIG}" --prefix "${WORK}/installed")
  file(RENAME "${WORK}/installed" "${from}")
elseif(WAY STREQUAL "fetch")
  # A repository of the files as they are now, committed or not.
  set(from "${WORK}/repository")
  file(COPY "${SOURCE}/CMakeLists.txt" "${SOURCE}/cmake" "${SOURCE}/bt_fluid" DESTINATION "${from}")
  run(git -C "${from}" init --quiet)
  run(git -C "${from}" add .)
  run(git -C "${from}" -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false
    commit --quiet --message snapshot)
  set(CONFIG Debug)  # The quickest to compile, and the only build with Bullet's assertions on.
else()
  set(from "${SOURCE}")
endif()

set(configure "${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}" -B game -C "${TOOLS}"
  "-DWAY=${WAY}" "-DFROM=${from}" "-DCMAKE_BUILD_TYPE=${CONFIG}" ${OPTIONS} --no-warn-unused-cli)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
if(DEFINED ENV{CMAKE_BUILD_PARALLEL_LEVEL})
  set(cores $ENV{CMAKE_BUILD_PARALLEL_LEVEL})
endif()
set(build "${CMAKE_COMMAND}" --build game --config "${CONFIG}" --parallel ${cores})

if(REFUSAL)
  execute_process(COMMAND ${configure} WORKING_DIRECTORY "${WORK}"
    RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(NOT failed)
    execute_process(COMMAND ${build} --target game_code WORKING_DIRECTORY "${WORK}"
      RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  endif()
  string(REGEX REPLACE "[ \n]+" " " words "${log}")
  if(NOT failed OR NOT words MATCHES "${REFUSAL}")
    message(FATAL_ERROR "The build should have failed with \"${REFUSAL}\". It said:\n${log}")
  endif()
elseif(CONFIGURE_ONLY)
  run(${configure})
elseif(COMPILE_ONLY)
  run(${configure})
  run(${build} --target game_code)
else()
  run(${configure})
  run(${build})
  run("${CMAKE_CTEST_COMMAND}" --test-dir game -C "${CONFIG}" --output-on-failure --no-tests=error)
endif()
