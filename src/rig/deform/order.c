#include "base/memory.h"
#include "base/text.h"
#include "rig/deform/constraints.h"

typedef enum progress {
    WAITING,
    OPEN,
    PLACED
} progress;

/* A chain or a link, as far as order goes. */
typedef struct job {
    const char *name;
    int bone;        /* the topmost that it moves */
    int target_bone; /* or -1 */
    const sn_part *target_part;
    bool is_two_bone, places_bone;
    progress progress;
    int needed_by; /* while open: the job that waits for it, or -1 */
    int next;      /* while open: the next job to look at */
} job;

static bool moves_part(const sn_rig *rig, int bone, const sn_part *part)
{
    for (int i = 0; i < part->core_count; i++) {
        if (sn_bone_descends_from(rig, part->cores[i].bone, bone)) {
            return true;
        }
    }
    return sn_bone_descends_from(rig, sn_part_home_bone(part), bone);
}

/* Two-bone chains keep the order in which they are listed. A bone is placed before it is turned. */
static bool depends_on(const sn_rig *rig, const job *later, const job *earlier)
{
    if (later->is_two_bone && earlier->is_two_bone && earlier >= later) {
        return false;
    }
    return sn_bone_descends_from(rig, rig->bones[later->bone].parent, earlier->bone) ||
           sn_bone_descends_from(rig, later->target_bone, earlier->bone) ||
           (later->target_part && moves_part(rig, earlier->bone, later->target_part)) ||
           (later->bone == earlier->bone && earlier->places_bone && !later->places_bone);
}

static void list_jobs(const sn_rig *rig, const sn_constraints *constraints, job *jobs)
{
    for (int i = 0; i < constraints->ik_count; i++) {
        const sn_ik *ik = &constraints->iks[i];
        *jobs++ = (job){.name = ik->name,
                        .bone = ik->upper,
                        .target_bone = ik->target.bone,
                        .is_two_bone = !ik->joint};
    }
    for (int i = 0; i < constraints->link_count; i++) {
        const sn_link *link = &constraints->links[i];
        *jobs++ = (job){.name = link->name,
                        .bone = link->bone,
                        .target_bone = link->target.bone,
                        .target_part = link->part < 0 ? NULL : &rig->parts[link->part],
                        .places_bone = link->kind == SN_LINK_ATTACH};
    }
}

/* `last` needs `first`, which is already waiting for it. */
static bool refuse_cycle(sn_context *cx, const char *file, const job *jobs, int first, int last)
{
    sn_phrase chain = sn_phrase_of("\"%s\"", jobs[first].name);
    for (int i = last; i != jobs[first].needed_by; i = jobs[i].needed_by) {
        chain = sn_phrase_of("\"%s\" follows %s", jobs[i].name, chain.text);
    }
    return sn_fail(cx, file, "constraints",
                   "the constraints form a cycle: %s; give one of them a target that they do not "
                   "move",
                   chain.text);
}

int *sn_constraints_order(sn_context *cx, const sn_rig *rig, const sn_constraints *constraints,
                          const char *file)
{
    SN_SCRATCH(scratch, cx);
    const int count = constraints->ik_count + constraints->link_count;
    job *jobs = SN_NEW(&scratch, job, count);
    int *order = SN_NEW(cx, int, count);
    if (!jobs || !order) {
        return NULL;
    }
    list_jobs(rig, constraints, jobs);
    int placed = 0;
    for (int start = 0; start < count; start++) {
        jobs[start].needed_by = -1;
        for (int at = start; at >= 0 && jobs[at].progress != PLACED;) {
            jobs[at].progress = OPEN;
            const int other = jobs[at].next++;
            if (other == count) {
                jobs[at].progress = PLACED;
                order[placed++] = at;
                at = jobs[at].needed_by;
            } else if (jobs[other].progress != PLACED && depends_on(rig, &jobs[at], &jobs[other])) {
                if (jobs[other].progress == OPEN) {
                    refuse_cycle(cx, file, jobs, other, at);
                    return NULL;
                }
                jobs[other].needed_by = at;
                at = other;
            }
        }
    }
    return order;
}
