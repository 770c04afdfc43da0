#include "bt_fluid/core/error_log.h"

#include <cstdio>
#include <utility>

namespace bt_fluid::detail {

void ErrorLog::setHandler(Handler handler) {
    handler_ = handler ? std::make_shared<Handler>(std::move(handler)) : nullptr;
}

Error ErrorLog::report(std::string message) {
    {
        const std::lock_guard lock(mutex_);
        waiting_.push_back(message);
    }
    if (!inSubstep_ && !holding_) deliver();
    return {std::move(message)};
}

void ErrorLog::deliver() {
    holding_ = false;
    if (!hasMessages()) return;
    const std::weak_ptr<bool> alive = alive_;
    for (const std::string& message : std::exchange(waiting_, {})) {
        if (alive.expired()) return;
        if (const std::shared_ptr<Handler> handler = handler_) {
            (*handler)(message);
        } else {
            std::fprintf(stderr, "bt_fluid: %s\n", message.c_str());
        }
    }
}

}  // namespace bt_fluid::detail
