// Saving and restoring an environment: the head and the checksum around the records.

#include <algorithm>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/world/simulation.h"
#include "bt_fluid/world/snapshot_migration.h"

namespace bt_fluid {
namespace detail {
namespace {

constexpr std::uint32_t signature = 0x4C465442;  // "BTFL"
/// The version of the framing. A new field needs only a new version of the record that holds it.
constexpr std::uint32_t version = 2;
constexpr std::size_t headSize = 8;
constexpr std::size_t checksumSize = 8;

constexpr std::string_view withinSubstep =
    "it was called within a substep; call it between steps or from the pre-tick";

/// Returns the 64-bit FNV-1a hash, which changes if any one byte does.
std::uint64_t checksumOf(const std::byte* begin, const std::byte* end) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const std::byte* byte = begin; byte != end; ++byte)
        hash = (hash ^ std::to_integer<std::uint64_t>(*byte)) * 0x100000001B3U;
    return hash;
}

std::string errorInFrame(const std::vector<std::byte>& bytes, std::uint32_t& itsVersion) {
    if (bytes.size() < headSize + checksumSize) {
        return std::to_string(bytes.size()) + " bytes are too few; give it all that saveState gave";
    }
    const std::byte* const end = bytes.data() + bytes.size() - checksumSize;
    std::uint32_t itsSignature = 0;
    std::uint64_t itsChecksum = 0;
    Archive(Archive::Pass::Check, bytes.data(), end).copies(itsSignature, itsVersion);
    Archive(Archive::Pass::Check, end, end + checksumSize).copies(itsChecksum);
    if (itsSignature != signature) return "the bytes are not from saveState";
    if (itsChecksum != checksumOf(bytes.data(), end)) {
        return "the checksum is wrong, so the bytes were cut or changed; give it what saveState "
               "gave";
    }
    if (itsVersion == 0 || itsVersion > version) {
        return "the bytes are of version " + std::to_string(itsVersion) +
               ", and this release reads up to version " + std::to_string(version) +
               "; use the release that saved them, or a later one";
    }
    return {};
}

std::string restore(Simulation& simulation, const std::vector<std::byte>& bytes) {
    if (simulation.isInSubstep()) return std::string(withinSubstep);
    std::uint32_t itsVersion = 0;
    if (std::string error = errorInFrame(bytes, itsVersion); !error.empty()) return error;
    const std::byte* begin = bytes.data() + headSize;
    const std::byte* end = bytes.data() + bytes.size() - checksumSize;
    std::optional<std::vector<std::byte>> migrated;
    if (itsVersion == 1) {
        migrated = migrateFromVersion1(begin, end);
        if (!migrated) return "the bytes do not have the layout of version 1, which they claim";
        begin = migrated->data();
        end = begin + migrated->size();
    }
    for (const Archive::Pass pass : {Archive::Pass::Check, Archive::Pass::Load}) {
        Archive archive(pass, begin, end);
        simulation.serialize(archive);
        if (archive.bytesLeft() > 0) archive.refuse("the bytes go on past their contents");
        if (!archive.error().empty()) return archive.error();
    }
    return {};
}

}  // namespace

}  // namespace detail

std::vector<std::byte> Environment::saveState() const {
    if (simulation_->isInSubstep()) {
        simulation_->context().errors.report("Environment::saveState: " +
                                             std::string(detail::withinSubstep));
        return {};
    }
    detail::Archive archive;
    archive.copies(std::uint32_t{detail::signature}, std::uint32_t{detail::version});
    simulation_->serialize(archive);
    std::vector<std::byte>& bytes = archive.bytes();
    archive.copies(detail::checksumOf(bytes.data(), bytes.data() + bytes.size()));
    return std::move(bytes);
}

Result<void> Environment::restoreState(const std::vector<std::byte>& bytes) {
    const std::string error = detail::restore(*simulation_, bytes);
    if (error.empty()) return {};
    return simulation_->context().errors.report("Environment::restoreState: " + error);
}

}  // namespace bt_fluid
