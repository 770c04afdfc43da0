#pragma once

#include <LinearMath/btIDebugDraw.h>

#include <vector>

namespace bt_fluid::testing {

/// A debug drawer that keeps its lines.
struct LineRecorder : btIDebugDraw {
    struct Line {
        btVector3 from, to, color;
    };

    void drawLine(const btVector3& from, const btVector3& to, const btVector3& color) override {
        lines.push_back({from, to, color});
    }
    void drawContactPoint(const btVector3&, const btVector3&, btScalar, int,
                          const btVector3&) override {}
    void reportErrorWarning(const char*) override {}
    void draw3dText(const btVector3&, const char*) override {}
    void setDebugMode(int) override {}
    int getDebugMode() const override { return DBG_DrawWireframe; }

    std::vector<Line> lines;
};

}  // namespace bt_fluid::testing
