#pragma once

#include <cstddef>
#include <limits>
#include <vector>

namespace bt_fluid::detail {

/// A compartment, as the flow of one substep sees it.
struct Basin {
    double volume = 0;
    double capacity = 0;
    double area = 0;  ///< Of the surface; above 0.
    double density = 0;
    /// Of the surface over the substep, m. In a full basin it is the pressure at the top, as a
    /// head. It goes in as a guess.
    double rise = 0;
    std::size_t group = 0;
};

/// An open hole.
struct Channel {
    static constexpr std::size_t outside = std::numeric_limits<std::size_t>::max();

    std::size_t hole = 0;
    std::size_t near = 0, far = outside;  ///< Basins.
    double nearDepth = 0, farDepth = 0;   ///< Under each side's surface, m; negative above it.
    double outsideDensity = 0;
    double conductance = 0;  ///< The volume that a head of 1 m would move in the substep.

    double moved = 0;  ///< Out: into the near basin, m³.
    double head = 0;   ///< Out: what drove it, m.
    double pending = 0;
};

/// Moves water through holes by Torricelli's law, taken at the levels of the substep's end. So
/// levels meet without overshooting however large a hole is, and a full basin passes pressure on.
class FlowNetwork {
public:
    std::vector<Basin> basins;
    std::vector<Channel> channels;

    void reserve(std::size_t basinCount, std::size_t channelCount);
    /// Changes the basins' volumes and densities. No water is made or lost.
    void run();

private:
    double densityBeyond(const Channel& channel) const;
    /// Of the far side over the near one, in metres of the water that it moves.
    double headAcross(const Channel& channel, double nearShift, double farShift) const;
    double flowThrough(const Channel& channel, double nearShift, double farShift) const;
    void balance(std::size_t group);
    void balanceFullGroups();
    bool transfer(Channel& channel);

    std::vector<const Basin*> members_;
    std::vector<const Channel*> crossing_;
};

}  // namespace bt_fluid::detail
