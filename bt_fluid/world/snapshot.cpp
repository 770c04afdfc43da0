// The frame round a saved state, and the order of its parts.

#include <algorithm>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/world/simulation.h"

namespace bt_fluid {
namespace detail {
namespace {

constexpr std::uint32_t signature = 0x4C465442;  // "BTFL"
/// Any change to what a `serialize` method lists needs a new version, and the old must still be
/// read.
constexpr std::uint32_t version = 1;
constexpr std::size_t headSize = 8;
constexpr std::size_t checksumSize = 8;

constexpr std::string_view withinSubstep =
    "it was called within a substep; call it between steps or from the pre-tick";

/// 64-bit FNV-1a, which any one changed byte changes.
std::uint64_t checksumOf(const std::byte* begin, const std::byte* end) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const std::byte* byte = begin; byte != end; ++byte)
        hash = (hash ^ std::to_integer<std::uint64_t>(*byte)) * 0x100000001B3U;
    return hash;
}

std::string errorInFrame(const std::vector<std::byte>& bytes) {
    if (bytes.size() < headSize + checksumSize) {
        return std::to_string(bytes.size()) + " bytes are too few; give it all that saveState gave";
    }
    const std::byte* const end = bytes.data() + bytes.size() - checksumSize;
    std::uint32_t itsSignature = 0;
    std::uint32_t itsVersion = 0;
    std::uint64_t itsChecksum = 0;
    Archive(Archive::Pass::Check, bytes.data(), end).copies(itsSignature, itsVersion);
    Archive(Archive::Pass::Check, end, end + checksumSize).copies(itsChecksum);
    if (itsSignature != signature) return "the bytes are not from saveState";
    if (itsChecksum != checksumOf(bytes.data(), end)) {
        return "the checksum is wrong, so the bytes were cut or changed; give it what saveState "
               "gave";
    }
    if (itsVersion != version) {
        return "the bytes are of version " + std::to_string(itsVersion) +
               ", and this release reads version " + std::to_string(version) +
               "; use the release that saved them, or a later one";
    }
    return {};
}

std::string restore(Simulation& simulation, const std::vector<std::byte>& bytes) {
    if (simulation.isInSubstep()) return std::string(withinSubstep);
    if (std::string error = errorInFrame(bytes); !error.empty()) return error;
    for (const Archive::Pass pass : {Archive::Pass::Check, Archive::Pass::Load}) {
        Archive archive(pass, bytes.data() + headSize, bytes.data() + bytes.size() - checksumSize);
        simulation.serialize(archive);
        if (archive.bytesLeft() > 0) archive.refuse("the bytes go on past their contents");
        if (!archive.error().empty()) return archive.error();
    }
    return {};
}

}  // namespace

void Simulation::serialize(Archive& archive) {
    archive.copies(std::uint32_t{0});  // Unused.
    archive.members(AsDouble{substep_.duration});
    if (archive.loading()) hulls_->expire();
    air_.serialize(archive);
    waters_.serialize(archive);
    registry_.serialize(archive, links_, substep_.index + 1);
    for (const auto& body : registry_.bodies()) {
        if (body->isConstrained()) coupling_.watch(*body);
    }
    events_.serialize(archive);
}

}  // namespace detail

std::vector<std::byte> Environment::saveState() const {
    if (simulation_->isInSubstep()) {
        simulation_->report("Environment::saveState: " + std::string(detail::withinSubstep));
        return {};
    }
    detail::Archive archive;
    archive.copies(std::uint32_t{detail::signature}, std::uint32_t{detail::version});
    simulation_->serialize(archive);
    std::vector<std::byte>& bytes = archive.bytes();
    archive.copies(detail::checksumOf(bytes.data(), bytes.data() + bytes.size()));
    return std::move(bytes);
}

bool Environment::restoreState(const std::vector<std::byte>& bytes) {
    const std::string error = detail::restore(*simulation_, bytes);
    if (!error.empty()) simulation_->report("Environment::restoreState: " + error);
    return error.empty();
}

}  // namespace bt_fluid
