#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "bt_fluid/result.h"

namespace bt_fluid::detail {

/// Passes error messages to the game's handler. The handler may destroy anything, including this
/// log, so messages are queued while the library is in the middle of an operation.
class ErrorLog {
public:
    using Handler = std::function<void(std::string_view)>;

    void setHandler(Handler handler);
    /// Outside a substep or a `hold`, this calls the handler at once, so the caller must not access
    /// any object afterwards. Within a substep, any thread may call this. It returns the
    /// message, for the caller to return to the game.
    Error report(std::string message);
    /// Makes messages wait until the next `deliver`.
    void hold() { holding_ = true; }
    /// Within a substep, messages wait and `deliver` does nothing.
    void setInSubstep(bool inSubstep) { inSubstep_ = inSubstep; }
    bool hasMessages() const { return !inSubstep_ && !waiting_.empty(); }
    /// This log may have been destroyed when the call returns.
    void deliver();

private:
    /// A running call shares ownership, because the handler may be replaced during the call.
    std::shared_ptr<Handler> handler_;
    std::shared_ptr<bool> alive_ = std::make_shared<bool>();
    bool holding_ = false;
    bool inSubstep_ = false;
    std::mutex mutex_;
    std::vector<std::string> waiting_;
};

}  // namespace bt_fluid::detail
