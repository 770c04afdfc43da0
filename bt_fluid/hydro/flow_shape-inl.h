// Moves flow shapes into lanes. The matrices of their trailing edges are a third of the record, and
// are moved only if a lane has any.

#if defined(BT_FLUID_HYDRO_FLOW_SHAPE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_FLOW_SHAPE_INL_H
#undef BT_FLUID_HYDRO_FLOW_SHAPE_INL_H
#else
#define BT_FLUID_HYDRO_FLOW_SHAPE_INL_H
#endif

#include "bt_fluid/core/simd/record-inl.h"
#include "bt_fluid/geometry/flow_shape.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

inline constexpr std::size_t fieldsBeforeEdges =
    offsetof(FlowShapeOf<float>, edgeDampingAhead) / sizeof(float);

BT_FLUID_INLINE void gatherFlowShapes(const Places<FlowShapeOf>& places,
                                      InLanes<FlowShapeOf>& shapes) {
    gather<fieldsBeforeEdges>(places, shapes);
    if (any(shapes.edgeShare > 0.0F)) gather(places, shapes);
}

BT_FLUID_INLINE void broadcastFlowShape(const Padded<FlowShapeOf<float>>& shape,
                                        InLanes<FlowShapeOf>& shapes) {
    const auto copyFields = [&](std::size_t first, std::size_t end) HWY_ATTR {
        HWY_UNROLL(8)
        for (std::size_t i = first; i < end; ++i)
            writeRegister(bytesOf(shapes), i, getLane(shape, i));
    };
    copyFields(0, fieldsBeforeEdges);
    if (shape.edgeShare > 0) copyFields(fieldsBeforeEdges, fieldCount<FlowShapeOf>);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
