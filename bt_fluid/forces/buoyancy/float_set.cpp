#include "bt_fluid/forces/buoyancy/float_set.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/wings/wing_outline.h"

namespace bt_fluid::detail {
namespace {

constexpr std::size_t maxFloats = 64;
constexpr btScalar slenderness = 5;  ///< A float's length divided by its width.
constexpr btScalar freshWater = 1000;

std::string errorIn(const Floats& floats, const btVector3& up, btScalar meter) {
    const std::size_t count = floats.points.size();
    if (count == 0 || count > maxFloats) {
        return "there are " + std::to_string(count) + " points; there must be from 1 to " +
               std::to_string(maxFloats);
    }
    Checks checks;
    checks.positive("draft", floats.draft).within("draft", floats.draft, 1e-3 * meter, 1e3 * meter);
    for (std::size_t i = 0; i < count; ++i) {
        const std::string name = "point " + std::to_string(i);
        checks.finite(name, floats.points[i])
            .require(floats.points[i].length() < 1e4F * meter, name, floats.points[i],
                     "within 10 km of the centre of mass");
    }
    if (!checks.error().empty() || floats.forward.isZero()) return checks.error();
    return errorInAxes(floats.forward, up);
}

/// Returns the level direction in which the points spread furthest. In a tie, it is the body's
/// first level axis.
btVector3 longAxisOf(const std::vector<btVector3>& points, const btVector3& up) {
    const btVector3 axis = btFabs(up.x()) < 0.7F ? btVector3(1, 0, 0) : btVector3(0, 1, 0);
    const btVector3 first = (axis - up * axis.dot(up)).normalized();
    const btVector3 second = up.cross(first);
    btVector3 mean(0, 0, 0);
    for (const btVector3& point : points) mean += point / btScalar(points.size());
    btScalar stretch = 0;
    btScalar skew = 0;
    for (const btVector3& point : points) {
        const btScalar x = first.dot(point - mean);
        const btScalar y = second.dot(point - mean);
        stretch += 1.001F * x * x - y * y;
        skew += 2 * x * y;
    }
    return first.rotate(up, btAtan2(skew, stretch) / 2);
}

/// Returns the most even positive shares of the weight that balance about the origin. They have the
/// form exp(tilt · place), and Newton's method finds the tilt. The coordinates of `places` are
/// forward, up and right.
std::optional<std::vector<double>> sharesOf(const std::vector<btVector3>& places) {
    double size = 1e-3;
    for (const btVector3& place : places) size = std::max<double>(size, place.length());
    std::vector<double> shares(places.size());
    double tiltX = 0, tiltZ = 0;
    for (int round = 0; round < 30; ++round) {
        double sum = 0, x = 0, z = 0, xx = 1e-6, xz = 0, zz = 1e-6;
        for (std::size_t i = 0; i < places.size(); ++i) {
            const double px = places[i].x() / size;
            const double pz = places[i].z() / size;
            const double share = shares[i] = std::exp(tiltX * px + tiltZ * pz);
            sum += share;
            x += share * px;
            z += share * pz;
            xx += share * px * px;
            xz += share * px * pz;
            zz += share * pz * pz;
        }
        if (std::hypot(x, z) < 1e-6 * sum) {
            for (double& share : shares) share /= sum;
            if (*std::min_element(shares.begin(), shares.end()) < 1e-4) break;
            return shares;
        }
        tiltX -= (zz * x - xz * z) / (xx * zz - xz * xz);
        tiltZ -= (xx * z - xz * x) / (xx * zz - xz * xz);
    }
    return std::nullopt;
}

/// Returns the factor, at most 1, on every float's width that keeps the floats from overlapping.
Result<btScalar> roomFor(const std::vector<btVector3>& places,
                         const std::vector<btScalar>& halfWidths, btScalar meter) {
    btScalar room = 1;
    for (std::size_t i = 0; i < places.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const btVector3 apart = (places[i] - places[j]).absolute();
            if (apart.x() + apart.z() < 1e-3F * meter) {
                return Error{"points " + std::to_string(j) + " and " + std::to_string(i) +
                             " are at one place, seen from above; keep only the lower"};
            }
            const btScalar gap = apart.x() / slenderness + apart.z();
            room = btMin(room, 0.98F * gap / (halfWidths[i] + halfWidths[j]));
        }
    }
    return room;
}

std::unique_ptr<btConvexHullShape> floatAt(const btVector3& bottom, const btVector3& toBow,
                                           const btVector3& toSide, const btVector3& toTop) {
    auto shape = std::make_unique<btConvexHullShape>();
    for (const btVector3& corner : {toBow, toSide, -toBow, -toSide}) {
        shape->addPoint(bottom + corner);
        shape->addPoint(bottom + corner + toTop);
    }
    return shape;
}

}  // namespace

Result<FloatSet> floatSetOf(const Floats& floats, const btVector3& givenUp, btScalar mass,
                            btScalar meter) {
    const auto floatsError = [](const std::string& error) { return Error{"Floats: " + error}; };
    if (const std::string error = errorIn(floats, givenUp, meter); !error.empty())
        return floatsError(error);
    const btVector3 up = givenUp.normalized();
    const btVector3 ahead =
        floats.forward.isZero() ? longAxisOf(floats.points, up) : floats.forward;
    const btVector3 right = ahead.cross(up).normalized();
    const btVector3 forward = up.cross(right);

    std::vector<btVector3> places;
    btScalar keel = BT_LARGE_FLOAT;
    for (const btVector3& point : floats.points) {
        keel = btMin(keel, places.emplace_back(point.dot3(forward, up, right)).y());
    }
    const auto shares = sharesOf(places);
    if (!shares) {
        return floatsError(
            "the centre of mass, which is the origin of the points, is not between them; put "
            "points on every side of it");
    }

    // The floats displace the body's mass if possible. If they would be too thin or would overlap,
    // they are resized, and floatingFraction compensates.
    const auto count = btScalar(places.size());
    const btScalar narrowest = count * 2 * slenderness * btPow(floats.draft, 3) / 4;
    const btScalar displaced = btMax(mass / freshWater * meter * meter * meter, narrowest);
    std::vector<btScalar> halfWidths;
    btScalar volume = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const btScalar depth = keel + floats.draft - places[i].y();
        if (depth < floats.draft / 100) {
            return floatsError("point " + std::to_string(i) + " is " +
                               toText(places[i].y() - keel) + " m above the lowest; the draft, " +
                               toText(floats.draft) + ", must be more than that");
        }
        const btScalar area = displaced * btScalar((*shares)[i]) / depth;
        halfWidths.push_back(btSqrt(area / (2 * slenderness)));
        volume += area * (depth + floats.draft);
    }
    const Result<btScalar> room = roomFor(places, halfWidths, meter);
    if (!room) return floatsError(room.error());

    FloatSet set{{}, std::make_unique<btCompoundShape>(false), displaced / volume};
    // A float's own waves give it a damping ratio of about 0.045 (half width / draft)^1.4.
    const btScalar squatness = *room * btSqrt(displaced / narrowest) / 2;
    set.waveDampingScale = btClamped<btScalar>(0.2F / (0.045F * btPow(squatness, 1.4F)), 1, 20);
    for (std::size_t i = 0; i < places.size(); ++i) {
        const btScalar halfWidth = halfWidths[i] * *room;
        set.floats.push_back(floatAt(floats.points[i], forward * (slenderness * halfWidth),
                                     right * halfWidth,
                                     up * (keel + 2 * floats.draft - places[i].y())));
        set.shape->addChildShape(btTransform::getIdentity(), set.floats.back().get());
    }
    return set;
}

}  // namespace bt_fluid::detail
