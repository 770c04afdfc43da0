#pragma once

// How a thing lies that has x forward, y up and z to the right. Angles are in radians.

#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace bt_fluid::demos {

/// To the right of +x.
inline btScalar headingOf(const btTransform& pose) {
    return btAtan2(pose.getBasis()[2].x(), pose.getBasis()[0].x());
}

/// Above 0 with the right side down: an aircraft's bank.
inline btScalar heelOf(const btTransform& pose) {
    return btAtan2(-pose.getBasis()[1].z(), pose.getBasis()[1].y());
}

/// Above 0 with the bow up: an aircraft's pitch.
inline btScalar trimOf(const btTransform& pose) {
    return btAsin(pose.getBasis()[1].x());
}

/// From upright, whichever way it leans.
inline btScalar tiltOf(const btTransform& pose) {
    return btAcos(pose.getBasis()[1].y());
}

inline btScalar headingOf(const btRigidBody& body) {
    return headingOf(body.getWorldTransform());
}

inline btScalar heelOf(const btRigidBody& body) {
    return heelOf(body.getWorldTransform());
}

inline btScalar trimOf(const btRigidBody& body) {
    return trimOf(body.getWorldTransform());
}

/// The heading of a direction.
inline btScalar bearingOf(const btVector3& way) {
    return btAtan2(way.z(), way.x());
}

}  // namespace bt_fluid::demos
