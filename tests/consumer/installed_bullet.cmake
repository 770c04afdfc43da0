# Lays out the system's Bullet under `bullet_root` as Bullet's own install step does, with a
# BulletConfig.cmake that defines only variables.
#
#   BULLET_SUFFIX    Is added to the names of the system's libraries, as -float64.
#   CLAIMED_DEFINES  Becomes BULLET_DEFINITIONS, which some releases leave empty in any precision.
#   CLAIMED_VERSION  Replaces the headers with ones that give only this version.
#   OMITTED_LIBRARY  Is listed but not installed.

set(bullet_root "${PROJECT_BINARY_DIR}/own bullet")
file(MAKE_DIRECTORY "${bullet_root}/include" "${bullet_root}/lib")

if(CLAIMED_VERSION)
  file(WRITE "${bullet_root}/include/bullet/btBulletDynamicsCommon.h" "")
  file(WRITE "${bullet_root}/include/bullet/LinearMath/btScalar.h"
    "#define BT_BULLET_VERSION ${CLAIMED_VERSION}\n")
else()
  find_path(system_headers btBulletDynamicsCommon.h HINTS "${BULLET_ROOT}/include"
    PATH_SUFFIXES bullet REQUIRED)
  file(COPY "${system_headers}/" DESTINATION "${bullet_root}/include/bullet")
endif()

foreach(name IN ITEMS LinearMath BulletCollision BulletDynamics)
  find_library(system_${name} ${name}${BULLET_SUFFIX} HINTS "${BULLET_ROOT}/lib" REQUIRED)
  cmake_path(GET system_${name} FILENAME file)
  string(REPLACE "${name}${BULLET_SUFFIX}" "${name}" file "${file}")
  if(NOT name STREQUAL "${OMITTED_LIBRARY}")
    file(CREATE_LINK "${system_${name}}" "${bullet_root}/lib/${file}" SYMBOLIC COPY_ON_ERROR)
  endif()
endforeach()

file(WRITE "${bullet_root}/lib/cmake/bullet/BulletConfig.cmake" "
set(BULLET_FOUND 1)
set(BULLET_ROOT_DIR [[${bullet_root}]])
set(BULLET_USE_FILE lib/cmake/bullet/UseBullet.cmake)
set(BULLET_DEFINITIONS [[${CLAIMED_DEFINES}]])
set(BULLET_INCLUDE_DIR include/bullet)
set(BULLET_INCLUDE_DIRS include/bullet)
set(BULLET_LIBRARY_DIRS lib)
set(BULLET_LIBRARIES LinearMath Bullet3Common BulletCollision BulletDynamics BulletSoftBody)
")
