/* Places along the lines of a drawing, by which one pose of it is compared with another. A stroke
 * has them on both its edges, so a change of its width shows too. */
#ifndef SN_BUILD_MESHED_PROBES_H
#define SN_BUILD_MESHED_PROBES_H

#include "base/memory.h"
#include "sinew/pose.h"

typedef struct sn_probe {
    const sn_node *node;
    const sn_outline *outline;
    int segment;
    double along; /* the curve's parameter */
    int side;     /* of a stroke, -1 or +1; else 0 */
} sn_probe;

typedef struct sn_probes {
    const sn_rig *rig;
    int part;
    SN_LIST(sn_probe) list;

    /* From sn_probes_pose(). */
    const sn_pose *pose;
    sn_affine carry;
    sn_vec2 *places;  /* per probe, in the world */
    bool *node_shows; /* per node: neither it nor a group above it has faded out */
} sn_probes;

/* `spacing` is the distance wanted between them in the setup pose. */
bool sn_probes_init(sn_context *cx, sn_probes *probes, const sn_rig *rig, int part, double spacing);

/* The pose is borrowed. */
void sn_probes_pose(sn_probes *probes, const sn_pose *pose);

static inline bool sn_probe_shows(const sn_probes *probes, int index)
{
    return probes->node_shows[probes->list.items[index].node->index];
}

/* Whether the pose is painted as one with these looks was, to within what can be seen. */
bool sn_probes_look_like(const sn_probes *probes, const sn_look *looks);

#endif
