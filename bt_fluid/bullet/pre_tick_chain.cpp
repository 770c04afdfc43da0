#include "bt_fluid/bullet/pre_tick_chain.h"

#include <algorithm>

#include "bt_fluid/bullet/protected_members.h"

namespace bt_fluid::detail {
namespace {

std::size_t indexOf(btInternalTickCallback callback, const PreTickChain::Functions& callbacks) {
    return std::size_t(std::find(callbacks.begin(), callbacks.end(), callback) - callbacks.begin());
}

}  // namespace

void PreTickChain::take(btDiscreteDynamicsWorld& world, const Functions& functions) {
    btInternalTickCallback& slot = world.*WorldMembers::preTick;
    if (indexOf(slot, functions) < levelCount) return;
    std::size_t level = indexOf(slot, displaced_);
    if (level >= std::min(levelsUsed_, levelCount)) level = levelsUsed_++ % levelCount;
    displaced_[level] = slot;
    slot = functions[level];
}

bool PreTickChain::giveBack(btDiscreteDynamicsWorld& world, const Functions& functions) {
    btInternalTickCallback& slot = world.*WorldMembers::preTick;
    const std::size_t level = indexOf(slot, functions);
    if (level < levelCount) slot = displaced_[level];
    return level == levelCount || levelsUsed_ > 1 || depth_ > 0;
}

btInternalTickCallback PreTickChain::enter(std::size_t level) {
    ++depth_;
    return ++calls_[level] == 1 ? displaced_[level] : nullptr;
}

bool PreTickChain::leave(std::size_t level) {
    --calls_[level];
    return --depth_ == 0;
}

}  // namespace bt_fluid::detail
