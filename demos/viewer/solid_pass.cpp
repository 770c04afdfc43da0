#include "demos/viewer/solid_pass.h"

#include <shaders.h>

namespace bt_fluid::demos {

SolidPass::Batch::Batch(const Mesh& mesh) {
    layout.attach(vertices, VertexArray::Rate::PerVertex, {3, 3, 3, 3});
    layout.attach(instances, VertexArray::Rate::PerInstance, {3, 3, 3, 3, 3, 3, 3});
    vertices.fill(mesh.vertices, GL_STATIC_DRAW);
    indices.fill(mesh.indices, GL_STATIC_DRAW);
}

SolidPass::SolidPass()
    : lit_({shaders::solid_vert},
           {shaders::noise_glsl, shaders::light_glsl, shaders::finish_glsl, shaders::solid_frag}),
      shadow_({shaders::solid_vert}, {shaders::shadow_frag}) {}

void SolidPass::add(const Parts& parts, const btTransform& pose, bool highlighted) {
    for (const Part& part : parts) {
        const Paint& paint = part.paint;
        if (!part.mesh || paint.opacity <= 0) continue;
        const btTransform placed = pose * part.pose;
        const btMatrix3x3 columns = placed.getBasis().transpose();
        Batches& batches = paint.opacity < 1 ? translucent_ : opaque_;
        batches.try_emplace(part.mesh, *part.mesh)
            .first->second.added.push_back(
                {{floatsOf(columns[0]), floatsOf(columns[1]), floatsOf(columns[2])},
                 floatsOf(placed.getOrigin()),
                 floatsOf(part.scale),
                 paint.color,
                 {static_cast<float>(paint.finish), paint.opacity, highlighted ? 1.0F : 0.0F}});
    }
}

void SolidPass::upload() {
    for (Batches* batches : {&opaque_, &translucent_}) {
        for (auto entry = batches->begin(); entry != batches->end();) {
            Batch& batch = entry->second;
            batch.instances.fill(batch.added, GL_STREAM_DRAW);
            batch.count = static_cast<GLsizei>(batch.added.size());
            batch.added.clear();
            entry = batch.count == 0 ? batches->erase(entry) : std::next(entry);
        }
    }
}

void SolidPass::draw(const Batches& batches, const Program& program, const Clip& clip) {
    const Float3 normal = floatsOf(clip.normal);
    glUniform4f(program.location("uClipPlane"), normal[0], normal[1], normal[2],
                static_cast<float>(clip.offset));
    for (const auto& [mesh, batch] : batches) {
        batch.layout.bind();
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(mesh->indices.size()),
                                GL_UNSIGNED_INT, nullptr, batch.count);
    }
}

void SolidPass::drawShadows(const Frame& frame) const {
    shadow_.use(frame);
    shadow_.set("uForShadow", true);
    draw(opaque_, shadow_, {});
}

void SolidPass::drawOpaque(const Frame& frame, const Clip& clip) const {
    lit_.use(frame);
    draw(opaque_, lit_, clip);
}

void SolidPass::drawTranslucent(const Frame& frame, const Clip& clip) const {
    lit_.use(frame);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw(translucent_, lit_, clip);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

}  // namespace bt_fluid::demos
