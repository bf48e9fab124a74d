/* The steps that give one part its skin. Errors name no file or part; the caller adds them. */
#ifndef SN_WEIGHTS_SOLVER_H
#define SN_WEIGHTS_SOLVER_H

#include "rig/deform/cage.h"
#include "sinew/weights.h"
#include "weights/graph.h"

typedef struct sn_solver {
    sn_context *cx; /* lasts for this part */
    const sn_rig *rig;
    const sn_part *part;
    sn_solve_options options;
    sn_graph graph;
    sn_skin *skin;
    /* Each point has `width` slots for its heaviest influences so far; weight 0 is an empty one. */
    int width;
    sn_influence *slots;
} sn_solver;

bool sn_solve_part(sn_context *cx, const sn_rig *rig, sn_part *part, sn_solve_options options);

/* The same, without repeating any warning. */
bool sn_solve_again(sn_context *cx, const sn_rig *rig, sn_part *part, sn_solve_options options);

static inline sn_influence *sn_solver_row(const sn_solver *solver, int point)
{
    return solver->slots + (size_t)point * (size_t)solver->width;
}

/* Keeps a weight if it is positive and among the point's heaviest. Earlier offers win ties. */
void sn_solver_offer(const sn_solver *solver, int point, int bone, double weight);

/* Prunes the slots, each of whose rows must hold something, and makes them the skin's rows. */
bool sn_solver_finish(sn_context *cx, const sn_solver *solver);

/* The distance in the world from a place to a bone in the setup pose. */
double sn_bone_distance(const sn_bone *bone, sn_vec2 place);

/* Fills in the skin's radii and insets. Refuses a bone that is off the art, or attaches it. */
bool sn_choose_cores(const sn_solver *solver);

/* Chooses the cores, and pins each point that lies in exactly one core. */
bool sn_find_handles(const sn_solver *solver);

/* Pins the nearest free point for each core that has none. */
bool sn_rescue_cores(const sn_solver *solver);

bool sn_solve_harmonic(const sn_solver *solver);

/* Gives each island whose rows are all empty the row of the nearest point that has one. */
bool sn_attach_islands(const sn_solver *solver);

bool sn_has_painted_weights(const sn_part *part);
bool sn_take_painted(const sn_solver *solver);

/* For a part of two or more bones whose skin deformer has falloffs. Also sets the radii. */
bool sn_take_falloff(const sn_solver *solver);

/* One drawing that covers all the parts joined to `member`, and has their cores. */
bool sn_unite_parts(sn_context *cx, const sn_rig *rig, const sn_part *member, sn_part *whole);

/* Whether harmonic weights for the part are read from a stand-in. */
static inline bool sn_needs_stand_in(const sn_part *part)
{
    return part->drawing || part->join != 0;
}

/* A mesh part in the place of a drawing, or of joined parts. It points into itself, so it cannot be
 * copied. */
typedef struct sn_stand_in {
    sn_cage cage;
    sn_mesh mesh;
    sn_part part;
} sn_stand_in;

/* The one that a solved part took its weights from. Repeats no warning. */
bool sn_stand_in_remake(sn_context *cx, const sn_rig *rig, const sn_part *part, sn_stand_in *made);
bool sn_take_from_stand_in(const sn_solver *solver);

#endif
