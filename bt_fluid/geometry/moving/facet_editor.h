#pragma once

#include <cstdint>
#include <optional>

#include "bt_fluid/geometry/box_tree.h"
#include "bt_fluid/geometry/hull_pieces.h"

namespace bt_fluid::detail {

/// Changes a few of some packed facets in place, in a time that does not depend on the others. The
/// result depends only on the original facets and on the edits since `revert`.
class FacetEditor {
public:
    /// `pieces` must outlive the editor. Room is reserved for `expected` more facets.
    FacetEditor(HullPieces& pieces, std::size_t expected);

    /// Undoes all edits.
    void revert();
    /// Calls `replace(facet)` for each original facet near a box, but only once until the next
    /// `revert`. If it returns true, the facet shrinks to a point. It may call `append`.
    template <class Replace>
    void replaceNear(const Bounds& place, const Replace& replace) {
        if (!index_) return;
        index_->forEachNear(place, [&](int number) {
            const auto i = static_cast<std::size_t>(number);
            if (visitedIn_[i] == round_) return;
            visitedIn_[i] = round_;
            if (replace(originals_[i])) remove(i);
        });
    }
    void append(const FacetOf<float>& facet);
    /// Makes the pieces valid again. `bounds` must hold all the facets.
    void finish(const Bounds& bounds);

private:
    void remove(std::size_t index);
    void pad();

    HullPieces* pieces_;
    std::vector<FacetOf<float>> originals_;
    std::size_t originalQuads_;
    HullTree originalTree_;
    std::optional<BoxTree> index_;
    std::vector<std::size_t> removed_;
    std::vector<std::uint64_t> visitedIn_;
    std::uint64_t round_ = 1;
    /// The levels that the tree has had in the past, which are kept for their memory.
    HullTree spareLevels_;
};

}  // namespace bt_fluid::detail
