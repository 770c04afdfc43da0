#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

namespace bt_fluid::detail {

/// Calls `visit` with the `Item` of each leaf that meets a box. Bullet's own traversals allocate a
/// stack, so this one follows the parent pointers instead.
template <class Item, class Visit>
void forEachLeafIn(const btDbvt& tree, const btDbvtVolume& box, const Visit& visit) {
    const btDbvtNode* node = tree.m_root;
    while (node != nullptr) {
        if (Intersect(node->volume, box)) {
            if (node->isinternal()) {
                node = node->childs[0];
                continue;
            }
            visit(*static_cast<const Item*>(node->data));
        }
        while (node->parent != nullptr && node == node->parent->childs[1]) node = node->parent;
        node = node->parent != nullptr ? node->parent->childs[1] : nullptr;
    }
}

}  // namespace bt_fluid::detail
